# Publishes the site. It needs one setting: Settings, Pages, Source: GitHub Actions.
# For a site that opens in Swedish, also add the repository variable CLUEDOSE_LANG with the value sv.
name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install ".[site]"
      - run: cluedose site _site --lang "$SITE_LANG"
        env:
          SITE_LANG: ${{ vars.CLUEDOSE_LANG || 'en' }}
      - name: Open a chart and worksheets in the site, before it is published
        run: python -m pip install playwright && python .github/check_site.py _site
      - uses: actions/upload-pages-artifact@v5

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
