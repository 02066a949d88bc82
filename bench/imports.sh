#!/usr/bin/env bash
# Compares two builds on imports of every format, small and large. Fails if NEW is over a tenth slower on any.
# Usage, from the repository's root: bench/imports.sh OLD NEW
set -euo pipefail
exec python3 bench/imports/compare.py "$(realpath "$1")" "$(realpath "$2")"
