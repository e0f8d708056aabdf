language: c++
base_os_version: ubuntu-24-04
# MemorySanitizer would need an instrumented MLIR.
sanitizers:
  - address
  - undefined
