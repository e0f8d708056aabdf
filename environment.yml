# What builds phifuzz where Debian's packages are missing; see docs/install.md.
name: phifuzz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - mlir=22
  - clangxx=22
  - lld=22
  - cmake
  - ninja
  - python
  - cli11
  - libsqlite
  - libvulkan-headers
  - libvulkan-loader
  - spirv-headers
  - spirv-tools
  - zlib
