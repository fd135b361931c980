name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # As root, it installs the system's packages that the tests need.
      - run: sudo env "PATH=$PATH" PYTHON=python bash .ci/run

  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.x"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install from wheels alone, and play
        run: |
          pip wheel --no-deps --wheel-dir dist .
          pip install --only-binary :all: dist/*.whl
          wumpus check textbook hunt --games 2
      # The newest Python may have no wheel of lupa, which the frozen games of `super` need.
      - run: pip install --constraint constraints.txt pytest hypothesis gymnasium pillow psutil lupa
      # These machines have no OpenGL 3.3. With CI unset, a test may skip another system's part.
      - run: env -u CI pytest -m "not window" @tests/portable.txt
