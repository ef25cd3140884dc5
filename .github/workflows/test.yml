name: test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update --no-self-update stable
      # These runners lack some toolchains, so those tests are skipped. .ci/run has them all.
      - name: Every test, the slow ones included
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -q
          sudo apt-get install -qy valgrind pypy3
          cargo test --locked -- --include-ignored
        env:
          CI: ""
      - name: The quick tests
        if: runner.os != 'Linux'
        run: cargo test --locked
        env:
          CI: ""
      - name: Confinement, the slow tests included
        if: ${{ !cancelled() && runner.os != 'Linux' }}
        run: cargo test --locked --test it confinement -- --include-ignored
        env:
          CI: ""
