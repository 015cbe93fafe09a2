# Set the repository variable ZRULE_REPOSITORY to the git URL from which you got zrule.
name: zrule
on: [push, pull_request]
jobs:
  rules:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Install zrule
        env:
          ZRULE_REPOSITORY: ${{ vars.ZRULE_REPOSITORY }}
        run: |
          git clone --depth 1 -- "$ZRULE_REPOSITORY" "$RUNNER_TEMP/zrule"
          "$RUNNER_TEMP/zrule/scripts/build"
          cmake --install "$RUNNER_TEMP/zrule/build" --prefix "$RUNNER_TEMP/installed"
          echo "$RUNNER_TEMP/installed/bin" >> "$GITHUB_PATH"
      - run: zrule check --format github
      - run: zrule fmt --check --format github
      - run: zrule repl --script rename.scenario
      - run: zrule prove --format github
