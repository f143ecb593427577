name: Regression gate
on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
      - name: Build both
        run: |
          cargo build --release
          cargo build --release --manifest-path base/Cargo.toml
      - name: Check the counters
        run: target/release/dokubench baseline check
      - name: Race the two builds
        run: |
          target/release/dokubench ab --base base/target/release/dokubench \
            --budget 2m --out comparison --format markdown >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: comparison
          path: comparison
