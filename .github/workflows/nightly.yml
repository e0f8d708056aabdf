name: Nightly fuzzing

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  contents: read
  actions: read
  security-events: write

# Each night goes on from the campaign of the night before.
concurrency:
  group: nightly-fuzzing

jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/build
      - uses: actions/cache/restore@v4
        with:
          path: fuzz-state
          key: fuzz-state-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: fuzz-state-
      - run: .github/fuzz nightly
      # A campaign that was cut short is whole, and worth keeping.
      - if: always() && hashFiles('fuzz-state/nightly/*') != ''
        uses: actions/cache/save@v4
        with:
          path: fuzz-state
          key: fuzz-state-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: nightly-findings
          path: |
            fuzz-reports
            fuzz-state/nightly/findings
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: fuzz-reports/phifuzz.sarif
          category: phifuzz-nightly
