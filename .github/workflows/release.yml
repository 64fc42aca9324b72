name: Release

on:
  push:
    branches: [main]

permissions:
  contents: write
  pull-requests: write

concurrency: release

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm test
      # While there are changesets, this keeps a pull request open that applies them. Merging it releases.
      - uses: changesets/action@v1
        with:
          version: npm run release:version
          publish: npm run release
          commit: Set the next version
          title: Set the next version
        env:
          GITHUB_TOKEN: ${{ github.token }}
