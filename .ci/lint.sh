#!/usr/bin/env bash
# Lints all the Python, JavaScript, CSS and HTML, and type-checks the first two. Tests need no types.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/install_tools.sh
PATH=$PWD/target/venv/bin:$PWD/.ci/js/node_modules/.bin:$PATH

# on_files PATHSPEC... -- COMMAND...: runs the command on the matching files that git does not ignore.
on_files() {
    local pathspecs=()
    while [[ $1 != -- ]]; do
        pathspecs+=("$1")
        shift
    done
    git ls-files -z --cached --others --exclude-standard -- "${pathspecs[@]}" | xargs -0 "${@:2}"
}

on_files '*.py' '*.pyi' -- ruff check
on_files '*.py' '*.pyi' -- ruff format --check
on_files '*.py' '*.pyi' ':!tests/' ':!*/test_*.py' -- mypy --strict

on_files '*.js' '*.mjs' '*.cjs' -- eslint --config .ci/js/eslint.config.mjs --max-warnings 0
for project in .ci/js/tsconfig.*.json; do
    tsc --project "$project"
done

on_files '*.css' -- stylelint --config .ci/js/stylelint.json
on_files '*.html' -- htmlhint
on_files '*.js' '*.mjs' '*.cjs' '*.css' '*.html' -- prettier --print-width 120 --check
