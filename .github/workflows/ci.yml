name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26.8"
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      - run: bash .ci/run
        env:
          # The image's Chromium cannot use its sandbox; its Chrome can.
          CHROME_PATH: /usr/bin/google-chrome
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: screenshots
          path: e2e/failures
          if-no-files-found: ignore
