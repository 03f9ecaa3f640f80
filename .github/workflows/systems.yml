# Written from the platforms' documentation. It has not yet run on Windows or macOS.
name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  answer:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      # The models are not cached, since the first download is part of what is tested.
      - name: Give one real answer
        run: npm run -s cli -- ask --docs data "What is the hotel limit in London?" | grep -F '$310'
      - name: Run the quick tests
        run: npm test -- --project logic
