name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # .ci/run installs what it needs from Debian and conda-forge.
  linux:
    runs-on: ubuntu-latest
    container:
      image: golang:1.26-bookworm
      options: --privileged # for the namespaces and mounts of bubblewrap, in which DSH runs commands
    steps:
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: apt-get update -qq && apt-get install -qq bzip2
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: bash .ci/run

  # On a Mac, vet also covers the menu bar's code, which needs cgo. -short leaves out the tests that start a browser
  # or DSH; those that need a desktop are built for Linux only.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x # go.mod names the oldest patch, which lacks security fixes
          check-latest: true
      - run: go vet ./...
      - run: go test -short -p 1 -timeout 20m ./...
      - run: go run ./cmd/unstuck version
