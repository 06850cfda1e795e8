name: Publish the browser version

# The repository's Pages setting must have GitHub Actions as its source.
on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 120
    env:
      FREEBODY_WEB_CACHE: /opt/freebody-web
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates zstd
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
          generate-run-shell: false
      - uses: actions/cache@v4
        with:
          path: |
            /opt/freebody-web/done
            /opt/freebody-web/emscripten
            /opt/freebody-web/qt-host
            /opt/freebody-web/wasm
          key: web-${{ hashFiles('scripts/web-toolchain', 'scripts/web-common.sh', 'web/toolchain/*') }}
      - run: scripts/web-test
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/web

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
