# Tests on three systems. A tag that starts with v also becomes a release, with a program for each
# system and the page.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-22.04, name: linux-x86_64, file: heapstep }
          - { system: macos-latest, name: macos-arm64, file: heapstep }
          - { system: windows-latest, name: windows-x86_64, file: heapstep.exe }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable && rustup default stable
      - run: cargo test --locked
      - run: cargo build --locked --release
      # An archive keeps the permission to execute, which a download would lose.
      - name: Pack the program
        env:
          NAME: heapstep-${{ matrix.name }}
          FILE: ${{ matrix.file }}
        run: |
          mkdir dist
          case $FILE in
            *.exe) cp "target/release/$FILE" "dist/$NAME.exe" ;;
            *) tar -czf "dist/$NAME.tar.gz" -C target/release "$FILE" ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/*

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable && rustup default stable
      - run: rustup target add wasm32-unknown-unknown
      - run: web/build heapstep.html
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: heapstep.html

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [program, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
