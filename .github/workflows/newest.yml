name: Lessons on the newest dependencies

on:
  schedule:
    - cron: "17 5 1 * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  lessons:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
      # Outputs drift between versions, so this asks only that every cell runs.
      - run: uv run --python 3 --managed-python --upgrade pytest --nbval-lax notebooks
