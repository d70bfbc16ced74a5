# Save as .github/workflows/clangify.yml. Set the repository variable CLANGIFY_PACKAGE to where npm gets clangify:
# a git URL with a tag, or the URL of a file from `npm pack`.
name: clangify
on: [push, pull_request]

permissions:
  contents: read
  security-events: write

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install --prefix "$RUNNER_TEMP/tools" "$CLANGIFY_PACKAGE"
        env:
          CLANGIFY_PACKAGE: ${{ vars.CLANGIFY_PACKAGE }}
      - run: echo "$RUNNER_TEMP/tools/node_modules/.bin" >> "$GITHUB_PATH"
      - run: clangify check . --format sarif --report clangify.html > clangify.sarif
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: clangify-report
          path: clangify.html
      - if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: clangify.sarif
