name: Fuzzing gate

on:
  pull_request:

permissions:
  contents: read

concurrency:
  group: fuzzing-gate-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/build
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
      - name: Fail on what the base gets right
        run: |
          baseline=$(.github/base-compiler base)
          .github/fuzz gate --baseline-mlir-opt "$baseline"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: gate-findings
          path: |
            fuzz-reports
            fuzz-state/gate/findings
