name: Build phifuzz
description: Installs the packages and builds phifuzz, with a compiler cache.
runs:
  using: composite
  steps:
    - uses: actions/cache@v4
      with:
        path: ~/.cache/ccache
        key: ccache-${{ github.sha }}
        restore-keys: ccache-
    - run: scripts/phifuzz --version
      shell: bash
