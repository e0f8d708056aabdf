#!/usr/bin/env bash
# Builds the fuzz targets in $WORK, and puts them in $OUT with all that they
# need. Run it at the top of the checkout. Arguments go to CMake.
set -euo pipefail

# The flags are for the code under test only: fuzzers/CMakeLists.txt says why.
# Packaged MLIR is built against libstdc++.
sanitizer_flags=${CXXFLAGS//-stdlib=libc++/}
# shellcheck disable=SC2016 # $ORIGIN is for the loader.
env -u CFLAGS -u CXXFLAGS cmake -S . -B "$WORK" -G Ninja --log-level=WARNING \
  -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_BUILD_WITH_INSTALL_RPATH=ON -DCMAKE_INSTALL_RPATH='$ORIGIN/lib' \
  -DCMAKE_EXE_LINKER_FLAGS='-fuse-ld=lld -Wl,--disable-new-dtags' \
  -DPHIFUZZ_BUILD_TESTS=OFF -DPHIFUZZ_BUILD_BENCHMARKS=OFF \
  -DPHIFUZZ_BUILD_FUZZERS=ON -DPHIFUZZ_WERROR=OFF \
  -DPHIFUZZ_SANITIZER_FLAGS="$sanitizer_flags" \
  -DPHIFUZZ_FUZZING_ENGINE="$LIB_FUZZING_ENGINE" "$@"
ninja -C "$WORK" -j "${PHIFUZZ_BUILD_JOBS:-$(nproc)}" fuzzers

mkdir -p "$OUT/lib" "$OUT/share/phifuzz/seeds"
cp -r corpus/known corpus/unsteady "$OUT/share/phifuzz/"
cp -r corpus/seeds/programs "$OUT/share/phifuzz/seeds/"
cp fuzzers/case-parser.dict "$OUT/fuzz-case-parser.dict"
for target in "$WORK"/bin/fuzz-*; do
  name=$(basename "$target")
  cp "$target" "$OUT/"
  rm -f "$OUT/${name}_seed_corpus.zip"
  zip -qj "$OUT/${name}_seed_corpus.zip" "corpus/seeds/${name#fuzz-}"/*
done

# The machine that runs the targets has glibc and nothing else for certain.
mlir=$(sed -n 's/^MLIR_DIR:[A-Z]*=//p' "$WORK/CMakeCache.txt")
LD_LIBRARY_PATH=$mlir/../.. ldd "$WORK"/bin/fuzz-* |
  sed -n 's/.* => \(\/.*\) (0x.*/\1/p' | sort -u |
  grep -Ev '/lib(c|m|dl|rt|pthread|resolv)\.so' |
  xargs -d '\n' cp -L -t "$OUT/lib"
