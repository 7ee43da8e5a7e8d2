# When a release is published: attaches the program and the Python package for three systems, and publishes the site on GitHub Pages.
name: Release

on:
  release:
    types: [published]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable && cargo +stable install --locked --path . --root dist
      - run: |
          archive=deduce-$RUNNER_OS-$RUNNER_ARCH.tar.gz
          cp LICENSE dist/bin
          tar -czf "$archive" -C dist/bin .
          gh release upload "$GITHUB_REF_NAME" "$archive" --clobber
        env:
          GH_TOKEN: ${{ github.token }}

  wheel:
    strategy:
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable && pipx run maturin build --release --locked --out dist
      - if: runner.os == 'Linux'
        run: pipx run maturin sdist --out dist
      - run: gh release upload "$GITHUB_REF_NAME" dist/* --clobber
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown && scripts/site public
      - uses: actions/upload-pages-artifact@v3
        with:
          path: public
      - uses: actions/deploy-pages@v4
