FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04

# Ubuntu 24.04 has no MLIR 22, so it comes from the LLVM project's packages.
RUN curl -fsSL https://apt.llvm.org/llvm-snapshot.gpg.key \
      -o /etc/apt/trusted.gpg.d/llvm.asc && \
    echo 'deb https://apt.llvm.org/noble/ llvm-toolchain-noble-22 main' \
      > /etc/apt/sources.list.d/llvm.list
COPY scripts/install-packages /usr/local/bin/
RUN install-packages fuzzers

COPY . $SRC/phifuzz
WORKDIR $SRC/phifuzz
COPY .clusterfuzzlite/build.sh $SRC/
