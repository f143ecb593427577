# Fails a pull request that makes a solver wrong or slower. Keep it as .github/workflows/gate.yml.
name: Regression gate
on:
  pull_request:
  # A pull request can read the cache of the default branch, but not that of another pull request.
  # So a push to that branch installs dokubench for them all, and judges nothing.
  push:
    branches: [main, master]

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: dokubench-${{ github.ref }}
  cancel-in-progress: true

env:
  STUDY: "study.toml"
  # For time instead: --metric time --threshold 1% --budget 2m
  GATE_FLAGS: --metric instructions --budget 5m
  # The git repository to install dokubench from, and its commit or tag.
  DOKUBENCH_GIT: ""
  DOKUBENCH_REV: ""

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      # This checks out the pull request merged into its base. The base and its submodules need the history too.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          submodules: recursive
          persist-credentials: false

      - name: Restore dokubench
        id: installed
        uses: actions/cache/restore@v6
        with:
          path: ~/.local/dokubench
          key: dokubench-${{ runner.os }}-${{ runner.arch }}-${{ env.DOKUBENCH_GIT }}-${{ env.DOKUBENCH_REV }}

      - name: Install dokubench
        if: steps.installed.outputs.cache-hit != 'true'
        run: |
          : "${DOKUBENCH_GIT:?set it at the top of this workflow}" "${DOKUBENCH_REV:?set it at the top of this workflow}"
          rustup toolchain install stable --profile minimal
          cargo +stable install --locked --root ~/.local/dokubench --git "$DOKUBENCH_GIT" --rev "$DOKUBENCH_REV" dokubench

      # It is saved now, since a job that fails saves nothing at its end.
      - name: Save dokubench
        if: steps.installed.outputs.cache-hit != 'true'
        uses: actions/cache/save@v6
        with:
          path: ~/.local/dokubench
          key: ${{ steps.installed.outputs.cache-primary-key }}

      # Add here whatever your solver's build needs.
      - name: Install valgrind
        if: github.event_name == 'pull_request'
        run: command -v valgrind || { sudo apt-get update -q && sudo apt-get install -qy valgrind; }

      # The merge's first parent is the tip of the branch that the pull request goes into.
      - name: Judge the change
        if: github.event_name == 'pull_request'
        run: |
          read -ra flags <<< "$GATE_FLAGS"
          status=0
          ~/.local/dokubench/bin/dokubench gate "$STUDY" --base 'HEAD^1' --new HEAD "${flags[@]}" \
            --format markdown --out "$RUNNER_TEMP/comparison" > "$RUNNER_TEMP/verdict.md" || status=$?
          if [ "$status" -gt 1 ]; then
            printf '### dokubench: not judged\n\nThe log of this job has the cause.\n' > "$RUNNER_TEMP/verdict.md"
          fi
          cat "$RUNNER_TEMP/verdict.md" >> "$GITHUB_STEP_SUMMARY"
          exit "$status"

      # The token of a pull request from a fork cannot write, so that gets the job summary alone.
      - name: Post or update the comment
        if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
        continue-on-error: true
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          issues="repos/$GITHUB_REPOSITORY/issues"
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith("### dokubench:"))) | .id'
          comments=$(gh api --paginate "$issues/$NUMBER/comments" --jq "$ours")
          if [ -n "$comments" ]; then
            gh api --silent --method PATCH "$issues/comments/${comments%%$'\n'*}" --field "body=@$RUNNER_TEMP/verdict.md"
          else
            gh api --silent --method POST "$issues/$NUMBER/comments" --field "body=@$RUNNER_TEMP/verdict.md"
          fi

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        with:
          name: comparison
          path: ${{ runner.temp }}/comparison
          if-no-files-found: ignore
