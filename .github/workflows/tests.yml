name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # Lint and every test. Debian has Chromium and Firefox as plain packages, where Ubuntu has only snaps.
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: python:3.11-bookworm
      options: --init --shm-size 2g
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run

  # Windows has no make, so these are the commands of `make setup` and `make test`.
  macos-and-windows:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      CI: "" # so that a test skips when its browser or program is missing
      OMP_NUM_THREADS: 1
      PYTHONUTF8: 1
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
          cache-dependency-path: requirements.lock
      - run: python -m pip install --no-deps --requirement requirements.lock
      - run: python -m pip install --no-deps --editable .
      - run: python -m pytest -n 2 --dist loadgroup
      - run: python -m pytest -n 2 --dist loadscope --nbval --nbval-current-env notebooks
