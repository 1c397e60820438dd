# shellcheck shell=bash
# What the scripts share. Sourced, not run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XCUDA_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/xcuda}
export root cache

say() {
    echo "xcuda: $*" >&2
}

fail() {
    say "$*"
    exit 1
}

# Installs those of the named Debian packages that are missing. On other systems CMake names what it lacks.
install_packages() {
    command -v apt-get >/dev/null || return 0
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Installing ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# A variable of the CMake cache in build/.
cached() {
    sed -n "s/^$1:[A-Z]*=//p" "$root/build/CMakeCache.txt"
}

# Sets up, then builds the named targets.
build() {
    "$root/scripts/setup"
    cmake --build "$root/build" --parallel "$(nproc)" --target "$@" >&2
}
