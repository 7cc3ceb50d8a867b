name: Package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15, ubuntu-24.04]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm

      - name: Build the installers
        run: npm run package -- "-c.extraMetadata.homepage=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        env:
          # Otherwise a pull request's macOS build goes without its ad-hoc signature. No certificate is involved.
          CSC_FOR_PULL_REQUEST: "true"

      - name: Smoke test on Windows
        if: runner.os == 'Windows'
        run: release/win-unpacked/Arcbench.exe --smoke-test

      - name: Smoke test on macOS
        if: runner.os == 'macOS'
        run: |
          codesign --verify --deep --strict release/mac-arm64/Arcbench.app
          release/mac-arm64/Arcbench.app/Contents/MacOS/Arcbench --smoke-test

      # Installed, so that the sandbox runs under the package's AppArmor profile as it does for a user.
      - name: Smoke test on Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes xvfb ./release/*.deb
          xvfb-run --auto-servernum arcbench-editor --smoke-test

      - uses: actions/upload-artifact@v4
        with:
          name: Arcbench-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.exe
            release/*.dmg
            release/*.deb
            release/*.tar.gz
