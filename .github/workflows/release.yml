name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: snakediff-linux-x86_64, suffix: "", flags: "" }
          - { os: macos-latest, name: snakediff-macos-arm64, suffix: "", flags: "" }
          # Linked statically, it needs no Visual C++ runtime.
          - { os: windows-latest, name: snakediff-windows-x86_64, suffix: .exe, flags: -Ctarget-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo build --locked --release
        env:
          RUSTFLAGS: ${{ matrix.flags }}
      - run: cp target/release/snakediff${{ matrix.suffix }} ${{ matrix.name }}${{ matrix.suffix }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: ${{ matrix.name }}${{ matrix.suffix }}
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" snakediff-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
