# A tag such as v0.1.0 makes a draft release. Run by hand, it only builds. It publishes to no registry.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # Each runs on its own architecture, so that the binary can be tried.
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, vscode: linux-x64 }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, vscode: linux-arm64 }
          - { os: macos-15-intel, target: x86_64-apple-darwin, vscode: darwin-x64 }
          - { os: macos-15, target: aarch64-apple-darwin, vscode: darwin-arm64 }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, vscode: win32-x64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      SPECLS: staging/bin/specls${{ matrix.suffix }}
      NAME: specls-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22

      # On Linux this builds in a container with an old glibc, so all three packages use its binary.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out wheels

      - name: Try its binary
        run: |
          python -m pip install --no-index --target staging wheels/*.whl
          [[ $GITHUB_REF_TYPE != tag || $("$SPECLS" --version) == "specls ${GITHUB_REF_NAME#v}" ]] || exit 1
          "$SPECLS" check docs/example >report.txt || (($? == 1))
          grep 'error\[unresolved-skill\]' report.txt

      - name: Pack the binary
        run: |
          mkdir dist "$NAME"
          cp wheels/*.whl dist
          cp "$SPECLS" README.md LICENSE-APACHE LICENSE-MIT "$NAME"
          if [[ $RUNNER_OS == Windows ]]; then
            python -m zipfile --create "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi

      - name: Pack the extension
        run: npm --prefix editors/vscode run package -- --target ${{ matrix.vscode }} --out dist/specls-${{ matrix.vscode }}.vsix

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum specls-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes specls-* SHA256SUMS
