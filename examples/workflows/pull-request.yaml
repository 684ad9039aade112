# Shows what a pull request does to the tables, and fails only on errors that it brings in.
name: columns
on: pull_request
permissions:
  contents: read
jobs:
  diff:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: colvet/colvet@main
        with:
          base: origin/${{ github.base_ref }}
          args: --no-new-exceptions
