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
          - { os: ubuntu-latest, name: snakediff-linux-x86_64, suffix: "", flags: "" }
          - { os: macos-latest, name: snakediff-macos-arm64, suffix: "", flags: "" }
          # Linked statically, it needs no Visual C++ runtime.
          - { os: windows-latest, name: snakediff-windows-x86_64, suffix: .exe, flags: -Ctarget-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update --no-self-update stable
      - if: runner.os == 'Linux'
        run: bash .ci/package dist
      - if: runner.os != 'Linux'
        run: python -m pip wheel . --wheel-dir dist
      - name: Try the wheel, and take the bare program from it
        run: |
          python -m pip install dist/*.whl
          python -m snakediff test reference/deque_grid.py
          python -m zipfile -e dist/*.whl wheel
          cp wheel/*.data/scripts/snakediff${{ matrix.suffix }} dist/${{ matrix.name }}${{ matrix.suffix }}
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: dist/*
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      # Each system gives a wheel and a bare program.
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
