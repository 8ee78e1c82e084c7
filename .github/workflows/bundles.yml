# Builds the desktop bundles and checks that each one plays. This workflow has not been run yet.
name: Bundles

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          grep -v '^#' packaging/debian-libraries.txt | xargs sudo apt-get install -y
      - run: python run.py bundle
      - run: python packaging/check_installs.py bundle
      - uses: actions/upload-artifact@v6
        with:
          name: hexbattle-${{ runner.os }}
          path: dist/hexbattle-*
          if-no-files-found: error
