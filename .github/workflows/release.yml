# When a tag such as v0.2.0 is pushed: builds the program and the Python package for five platforms, makes the
# release, and publishes the app on GitHub Pages.
name: Release

on:
  push:
    tags: ["v*"]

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
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, name: Linux-X64 }
          - { os: ubuntu-latest, target: aarch64-unknown-linux-gnu, name: Linux-ARM64 }
          - { os: macos-latest, target: aarch64-apple-darwin, name: macOS-ARM64 }
          - { os: macos-latest, target: x86_64-apple-darwin, name: macOS-X64 }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, name: Windows-X64 }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      NAME: ${{ matrix.name }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update --no-self-update stable && rustup default stable && rustup target add "$TARGET" wasm32-unknown-unknown
      - run: pip install maturin
      - if: runner.os == 'Linux'
        run: pip install cargo-zigbuild ziglang
      - run: scripts/package "$TARGET" "$NAME"
      - if: matrix.name == 'Linux-X64'
        run: maturin sdist --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.name }}
          path: dist

  # An immutable release takes no file once it is published. So it is made as a draft, and it stays one if any
  # platform has failed.
  release:
    needs: build
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
      - run: gh release upload "$GITHUB_REF_NAME" dist/* --clobber
      - if: needs.build.result == 'success'
        run: gh release edit "$GITHUB_REF_NAME" --draft=false

  site:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/checkout@v6
      - id: pages
        uses: actions/configure-pages@v5
      - run: rustup update stable && rustup target add wasm32-unknown-unknown && scripts/site public "$ADDRESS"
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
      - uses: actions/deploy-pages@v5
