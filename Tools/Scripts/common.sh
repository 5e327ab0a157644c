# shellcheck shell=bash
# What every script shares: messages, the cache, Debian packages and an X server.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
cache=$(realpath -m "${DIHEDRAL_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/dihedral}")
export DIHEDRAL_CACHE=$cache

say() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
}

die() {
    say "$@"
    exit 1
}

# Runs a set-up step, one at a time across processes, away from the caller's standard input and output.
locked() {
    mkdir -p "$cache"
    (
        flock 9
        "$@" 9>&-
    ) 9>"$cache/lock" </dev/null >&2
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo --preserve-env=http_proxy,https_proxy,no_proxy "$@"
    else
        die "this needs root, and there is no sudo: $*"
    fi
}

update_package_lists() {
    # One unreachable third-party source should not stop us. If Debian's own failed, the next step says so.
    as_root apt-get -qq update || say "apt-get update reported errors"
}

missing_packages() {
    # shellcheck disable=SC2016 # dpkg-query expands these.
    comm -23 <(printf '%s\n' "$@" | sort -u) \
        <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null | sed -n 's/^installed //p' | sort -u)
}

install_missing_packages() {
    local missing
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0
    say "installing with apt: ${missing[*]}"
    update_package_lists
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq -o DPkg::Lock::Timeout=300 install --no-install-recommends "${missing[@]}" >/dev/null
}

require_packages() {
    command -v apt-get >/dev/null || die "this script sets up Debian; for other systems see docs/building.md"
    [[ -z $(missing_packages "$@") ]] || locked install_missing_packages "$@"
}

debian_mirror() {
    # shellcheck disable=SC2016 # apt-get expands this.
    apt-get indextargets --format '$(REPO_URI)' 'Created-By: Packages' 'Label: Debian' 'Component: main' | sed -n 1p
}

# Prints the sources.list line of the given type for Debian 13, on the mirror that this machine uses.
debian_13_source() {
    local mirror
    [[ -n $(debian_mirror) ]] || update_package_lists >&2
    mirror=$(debian_mirror)
    [[ -n $mirror ]] || die "apt's sources name no Debian mirror"
    echo "$1 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror%/} trixie main"
}

has_display() {
    [[ -n ${DISPLAY:-} ]] || return 1
    [[ ! $DISPLAY =~ ^:([0-9]+) ]] || [[ -S /tmp/.X11-unix/X${BASH_REMATCH[1]} ]]
}

# Points DISPLAY at a new X server, which ends when this shell does, however that happens.
start_x_server() {
    local number
    read -r number < <(exec setpriv --pdeathsig TERM \
        Xvfb -displayfd 3 -screen 0 1920x1200x24 -nolisten tcp -noreset 3>&1 </dev/null &>/dev/null) ||
        die "Xvfb did not start"
    x_server=$!
    trap '{ kill "$x_server" && wait "$x_server"; } 2>/dev/null || true' EXIT
    export DISPLAY=:$number
    unset WAYLAND_DISPLAY
}

# Runs a command in the root of the checkout, where CMake looks for its presets.
in_checkout() {
    (cd "$root" && "$@")
}
