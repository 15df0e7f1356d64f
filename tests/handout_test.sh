#!/usr/bin/env bash
# Runs tests/handout with the warpglass program given. Outside CI it is skipped where a tool is missing.
set -euo pipefail
cd "$(dirname "$0")/handout"

if ! browser=$(command -v chromium) || [[ ! -d node_modules ]]; then
    echo "needs chromium, and 'npm ci' in tests/handout"
    if [[ -n ${CI:-} ]]; then exit 1; fi
    exit 77
fi
exec node handout_test.mjs "$1" "$browser"
