#!/usr/bin/env bash
# An installation that is moved elsewhere runs with an empty environment, on its own libraries alone.
set -euo pipefail
cmake=$1
build=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$cmake" --install "$build" --prefix "$scratch/first" >/dev/null
mv "$scratch/first" "$scratch/moved here"
program="$scratch/moved here/bin/warpglass"
cd "$scratch"

strays=$(env -i /usr/bin/ldd "$program" | grep '=>' | grep -vF "$scratch/moved here/" | grep -vE '^\s*lib(c|m|dl|rt|pthread|resolv|util)\.so' || true)
if [[ -n $strays ]]; then
    printf 'Libraries from outside the installation:\n%s\n' "$strays"
    exit 1
fi

env -i VK_DRIVER_FILES=/nonexistent "$program" >figures.txt
grep -E 'sms_seen +30' figures.txt
test -s warpglass.png
