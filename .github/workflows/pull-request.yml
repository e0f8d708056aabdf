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
      # What the nightly runs have found counts as known.
      - uses: actions/cache/restore@v4
        with:
          path: fuzz-state
          key: fuzz-state-${{ github.run_id }}
          restore-keys: fuzz-state-
      - name: Fuzz with --fail-on new
        run: .github/fuzz gate
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: gate-findings
          path: |
            fuzz-reports
            fuzz-state/gate/findings
