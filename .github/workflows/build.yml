name: Test and build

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
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build needs a glibc as new as its builder's, so the builder is an old one.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      UV_PYTHON: "3.11"
      UV_MANAGED_PYTHON: "1"
      SIGNED: ${{ github.ref_type == 'tag' && secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7

      - name: Install the libraries that Qt needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          xargs -a packaging/debian-packages.txt sudo apt-get install -y
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: |
          choco install nsis -y --no-progress
          echo 'C:\Program Files (x86)\NSIS' >> "$GITHUB_PATH"
      - name: Show off-screen Qt where the fonts are
        if: runner.os == 'Windows'
        run: echo 'QT_QPA_FONTDIR=C:/Windows/Fonts' >> "$GITHUB_ENV"

      - name: Lint, and test with the newest libraries
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test with the libraries that ship
        run: |
          uv sync
          uv pip install --python .venv -r packaging/requirements.txt
          uv run --no-sync pytest

      - name: Unlock Apple's credentials
        if: runner.os == 'macOS' && env.SIGNED == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          keychain=$RUNNER_TEMP/signing.keychain-db
          password=$(uuidgen)
          security create-keychain -p "$password" "$keychain"
          security set-keychain-settings -t 7200 "$keychain"
          security unlock-keychain -p "$password" "$keychain"
          security list-keychains -d user -s "$keychain" login.keychain
          base64 --decode <<< "$CERTIFICATE" > "$RUNNER_TEMP/certificate.p12"
          security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" \
            -P "$CERTIFICATE_PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$password" "$keychain"
          xcrun notarytool store-credentials hedsmith \
            --apple-id "$APPLE_ID" --team-id "$APPLE_TEAM_ID" --password "$APPLE_APP_PASSWORD"
          echo "HEDSMITH_SIGNING_IDENTITY=Developer ID Application" >> "$GITHUB_ENV"
          echo "HEDSMITH_NOTARY_PROFILE=hedsmith" >> "$GITHUB_ENV"

      - name: Build
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} uv run packaging/build.py
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: dist/*
          compression-level: 0
          retention-days: 7
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Refuse a tag that is not the version
        run: ls "hedsmith-${GITHUB_REF_NAME#v}-windows-setup.exe"
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum hedsmith* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" hedsmith* SHA256SUMS --verify-tag --generate-notes
