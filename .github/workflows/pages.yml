name: Publish to GitHub Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      - name: Keep the models and vectors between runs
        uses: actions/cache@v5
        with:
          path: ~/.cache/proviso
          key: proviso-${{ hashFiles('src/core/models/manifest.ts') }}-${{ hashFiles('data/**') }}
          restore-keys: proviso-${{ hashFiles('src/core/models/manifest.ts') }}-
      - name: Check the answers that must not change
        run: npm run -s cli -- check --docs data --questions release-questions.csv
      - name: Build the site
        env:
          PASSPHRASE: ${{ secrets.PROVISO_PASSPHRASE }}
        run: |
          # Without the secret the site is open. An empty PROVISO_PASSPHRASE would be refused.
          if [ -n "$PASSPHRASE" ]; then export PROVISO_PASSPHRASE="$PASSPHRASE"; fi
          npm run build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
