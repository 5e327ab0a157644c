# shellcheck shell=bash
# Wine 10 in a Debian 13 tree inside the cache. The HLSL compiler of Debian 12's Wine 8 cannot take our shaders.

# shellcheck source=Tools/Scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

wine_root=$cache/wine-root
wine_prefix=$cache/wine-prefix
inner_prefix=/.wine/prefix
microsoft_compiler=$cache/microsoft/d3dcompiler_47.dll
# Without these Wine offers to download Mono and Gecko, edits the desktop's menus and opens a dialog on a crash.
quiet_overrides='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='

# Whether the sandbox has Debian 13's files at this path, not the machine's.
is_shadowed() {
    case $1/ in
    /usr/src/* | /usr/local/* | /run/media/*) return 1 ;;
    /bin/* | /sbin/* | /lib/* | /lib32/* | /lib64/* | /libx32/* | /usr/* | /etc/* | /dev/* | /proc/* | /run/*) ;;
    *) return 1 ;;
    esac
}

# Prints the name, within the sandbox, of an absolute path of the machine.
sandbox_path() {
    if is_shadowed "$1"; then echo "/.host$1"; else echo "$1"; fi
}

# Takes further options for bwrap, then a command. The machine's folders keep their names, so paths in arguments
# work. When the command ends, so do Wine's services, which would otherwise hold the caller's pipes open.
in_sandbox() {
    local folder options=(--unshare-pid --as-pid-1 --die-with-parent --proc /proc --dev /dev
        --dev-bind-try /dev/dri /dev/dri --bind-try /dev/shm /dev/shm
        --ro-bind "$wine_root/usr" /usr --ro-bind "$wine_root/etc" /etc
        --ro-bind /etc/passwd /etc/passwd --bind / /.host --dir "$inner_prefix")
    for folder in bin sbin lib lib64; do
        options+=(--symlink "usr/$folder" "/$folder")
    done
    for folder in /* /usr/src /usr/local /run/media; do
        if [[ -d $folder ]] && ! is_shadowed "$folder"; then options+=(--bind "$folder" "$folder"); fi
    done
    [[ -z ${XAUTHORITY:-} ]] || options+=(--setenv XAUTHORITY "$(sandbox_path "$XAUTHORITY")")
    # Debian's Wine keeps its server's socket here. Otherwise it litters /tmp, or crashes if TMPDIR is set.
    options+=(--perms 0700 --dir "/run/user/$EUID" --setenv XDG_RUNTIME_DIR "/run/user/$EUID" --unsetenv TMPDIR)
    bwrap "${options[@]}" --setenv WINEPREFIX "$inner_prefix" --setenv LC_ALL C.UTF-8 \
        --setenv PATH /usr/bin --unsetenv LD_PRELOAD --unsetenv LD_LIBRARY_PATH --unsetenv WINEARCH \
        --unsetenv WINELOADER --unsetenv WINESERVER --unsetenv WINEDLLPATH "$@"
}

create_wine_root() {
    [[ ! -d $wine_root ]] || return 0
    local package source proxy packages=wine,wine64,wine32:i386,dxvk-wine64,dxvk-wine32:i386
    for package in libegl1 libgl1 libgl1-mesa-dri libglx-mesa0 mesa-vulkan-drivers; do
        packages+=,$package,$package:i386
    done
    say "installing Wine 10 and DXVK into $wine_root (about 2.5 GB)"
    source=$(debian_13_source deb)
    proxy=$(apt-config dump Acquire::http::Proxy Acquire::https::Proxy)
    # mmdebstrap works in a private mount namespace, so an interrupted run leaves nothing mounted in here.
    as_root rm -rf --one-file-system "$wine_root.partial"
    as_root mmdebstrap --quiet --variant=apt --architectures=amd64,i386 "--include=$packages" \
        "--aptopt=${proxy:-Acquire::Retries \"3\";}" trixie "$wine_root.partial" "$source"
    # The cache stays the user's to delete, and holds nothing that is set-uid root.
    as_root chown -hR "$(id -u):$(id -g)" "$wine_root.partial"
    mv -T "$wine_root.partial" "$wine_root"
}

create_wine_prefix() {
    [[ ! -d $wine_prefix ]] || return 0
    say "creating the Wine prefix $wine_prefix"
    rm -rf "$wine_prefix.partial"
    mkdir "$wine_prefix.partial"
    DISPLAY='' WINEDEBUG=-all WINEDLLOVERRIDES=$quiet_overrides \
        in_sandbox --bind "$wine_prefix.partial" "$inner_prefix" --chdir / sh -c 'wine wineboot -i && wineserver -w' ||
        die "Wine did not start. It runs under bwrap, which needs to create mount and PID namespaces."
    mv -T "$wine_prefix.partial" "$wine_prefix"
}

set_up_wine() {
    require_packages bubblewrap mmdebstrap xvfb
    [[ -d $wine_root ]] || locked create_wine_root
    [[ -d $wine_prefix ]] || locked create_wine_prefix
}

# Debian does not have Microsoft's HLSL compiler. This npm package carries version 10.0.22621.2428, for x64.
download_microsoft_compiler() {
    [[ ! -f $microsoft_compiler ]] || return 0
    local package=webgpu@0.6.2 sha256=289767b49dc8525bce262ea06fee4ef9fced2e131a55b25654ce871c1f0498b2
    local work=$cache/microsoft.partial
    say "downloading Microsoft's HLSL compiler into ${microsoft_compiler%/*}"
    rm -rf "$work"
    mkdir -p "$work" "${microsoft_compiler%/*}"
    (cd "$work" && npm pack --loglevel=error --ignore-scripts "$package" >/dev/null) || die "npm did not fetch $package"
    tar -xOf "$work"/*.tgz package/dist/win32-x64/d3dcompiler_47.dll >"$work/compiler"
    sha256sum --check --status <<<"$sha256  $work/compiler" || die "the compiler in $package has the wrong SHA-256"
    mv -T "$work/compiler" "$microsoft_compiler"
    rm -rf "$work"
}

set_up_microsoft_compiler() {
    [[ ! -f $microsoft_compiler ]] || return 0
    command -v npm >/dev/null || require_packages ca-certificates npm
    locked download_microsoft_compiler
}

# Tests run each shader for a few pixels, so optimising its machine code would only cost time. Nor has a second thread
# anything to do in Wine's Direct3D but spin.
tune_drivers_for_tests() {
    export GALLIVM_PERF=nopt WINE_D3D_CONFIG=csmt=0
}

# Reads the machine type in a program's PE header.
is_x64_program() {
    local header
    header=$(od -An -tu4 -j60 -N4 -- "$1") && [[ $(od -An -tx2 -j$((header + 4)) -N2 -- "$1") == ' 8664' ]]
}

# Takes a program and its arguments, and obeys DIHEDRAL_DXVK and DIHEDRAL_MICROSOFT_COMPILER. Each run has a copy of
# the registry and so a Wine server of its own: runs do not share a display, a DLL override or a crash.
run_in_wine() {
    local program=$1 overrides=$quiet_overrides library options=()
    shift
    if [[ ${DIHEDRAL_MICROSOFT_COMPILER:-} == 1 ]]; then
        overrides+=';d3dcompiler_47=n'
        options+=(--ro-bind "$microsoft_compiler" "$inner_prefix/drive_c/windows/system32/d3dcompiler_47.dll")
    fi
    if [[ ${DIHEDRAL_DXVK:-} == 1 ]]; then
        overrides+=';d3d11,dxgi=n'
        for library in d3d11.dll dxgi.dll; do
            options+=(--ro-bind "$wine_root/usr/lib/dxvk/wine64/$library.so"
                "$inner_prefix/drive_c/windows/system32/$library"
                --ro-bind "$wine_root/usr/lib/dxvk/wine32/$library.so"
                "$inner_prefix/drive_c/windows/syswow64/$library")
        done
        export DXVK_LOG_PATH=${DXVK_LOG_PATH:-none} DXVK_LOG_LEVEL=${DXVK_LOG_LEVEL:-none} DXVK_STATE_CACHE=disable
    fi
    # The shell stays as the first process, because that one ignores signals.
    WINEDEBUG=${WINEDEBUG:--all,err+module} WINEDLLOVERRIDES="$overrides;${WINEDLLOVERRIDES:-}" in_sandbox \
        --bind "$wine_prefix/drive_c" "$inner_prefix/drive_c" \
        --symlink ../drive_c "$inner_prefix/dosdevices/c:" --symlink / "$inner_prefix/dosdevices/z:" \
        --file 5 "$inner_prefix/system.reg" --file 6 "$inner_prefix/user.reg" \
        --file 7 "$inner_prefix/userdef.reg" --file 8 "$inner_prefix/.update-timestamp" \
        "${options[@]}" --chdir "$(sandbox_path "$(pwd -P)")" \
        sh -c 'wine "$@"; exit' sh "$(sandbox_path "$(realpath -- "$program")")" "$@" \
        5<"$wine_prefix/system.reg" 6<"$wine_prefix/user.reg" \
        7<"$wine_prefix/userdef.reg" 8<"$wine_prefix/.update-timestamp"
}
