name: Test and publish

on:
  push:
    branches-ignore: [colab]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: book-${{ github.ref }}

env:
  MLCOURSE_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
  MLCOURSE_REQUIRE_NPM: "1"

jobs:
  book:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      - run: make lint
      - run: make test
      - run: make book
      - run: make test-browser # The runner comes with Chrome and Firefox.
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - uses: actions/upload-artifact@v7
        with:
          name: colab
          path: _build/colab

  package:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make test-package

  publish:
    if: >-
      github.event_name != 'pull_request' &&
      github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    needs: book
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: colab
          path: _build/colab
      - name: Push the notebooks that the Colab buttons open
        run: .github/push-colab-branch
      - id: pages
        uses: actions/deploy-pages@v5
