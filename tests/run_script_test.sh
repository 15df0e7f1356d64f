#!/usr/bin/env bash
# In a fresh checkout with no conda of any kind, ./run fails and says how to get one.
set -euo pipefail
source=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir "$scratch/third_party" "$scratch/bin"
cp "$source/run" "$scratch/"
cp "$source"/third_party/{environment.yml,*.sh} "$scratch/third_party/"
for tool in bash dirname uname; do ln -s "$(command -v "$tool")" "$scratch/bin/"; done

if env -i PATH="$scratch/bin" "$scratch/run" >"$scratch/out" 2>"$scratch/err"; then exit 1; fi
grep 'micromamba is one file' "$scratch/err"
test ! -s "$scratch/out"
