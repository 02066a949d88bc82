# Sourced by .ci/run and by each script in .ci/checks, from the repository's root.

trap 'echo "$0:$LINENO failed: $BASH_COMMAND" >&2' ERR

# The binary under test.
export TANKYARD="${TANKYARD:-${CARGO_TARGET_DIR:-$PWD/target}/debug/tankyard}"
# Public sample files from other projects. They are read in place and never copied into this one.
export TANKYARD_DATA="${TANKYARD_DATA:-$PWD/../shared/data}"

# Installs those of the named Debian packages that are missing.
need_packages() {
    local package missing=() as_root=()
    for package; do
        [[ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
