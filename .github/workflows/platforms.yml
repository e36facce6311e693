name: Platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --no-self-update
      - name: Install a display
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0
      - name: Open real windows
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} cargo +stable test --locked --test smoke
      - name: Run the tests
        if: ${{ !cancelled() }}
        run: cargo +stable test --locked --no-fail-fast
