# shellcheck shell=bash
# What the builds need, and how to configure them.

# shellcheck source=Tools/Scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

native_packages=(
    cmake fonts-dejavu-core g++ ninja-build xz-utils
    directx-headers-dev glslang-dev libcli11-dev libdraco-dev libglfw3-dev libglm-dev libmeshoptimizer-dev
    librenderdoc-dev libsdl2-dev libspirv-cross-c-shared-dev libtinygltf-dev libtinyobjloader-dev libxxhash-dev
    python3-glad spirv-tools
    libegl-dev libegl-mesa0 libgl-dev libgl1-mesa-dri libglx-mesa0 libopengl-dev libx11-dev libxfixes-dev libxrandr-dev
)
# shellcheck disable=SC2034 # Tools/capture and Tools/test use it.
capture_packages=(librenderdoc python3-pil python3-renderdoc xvfb)
# shellcheck disable=SC2034 # Tools/fuzz and Tools/test use it.
fuzz_packages=(clang libclang-rt-dev llvm)
# From version 22, clang-tidy leaves the libraries' headers alone, and takes a third of the time.
# shellcheck disable=SC2034 # Tools/lint and Tools/test use it.
lint_packages=(clang-format clang-tidy-22 flake8 mypy shellcheck)
cross_packages=(g++-mingw-w64-i686-posix g++-mingw-w64-x86-64-posix)

# Each is a folder that cmake/Dependencies.cmake looks for, then the Debian 13 source package that fills it, and the
# library's place in that if it is only a part.
native_sources=(
    bcdec:openimageio:src/dds.imageio catch2:catch2 fast_float:fast-float imgui:imgui meshoptimizer:meshoptimizer
    stb:libstb
)
cross_sources=(
    cli11:cli11 directx-headers:directx-headers draco:draco glfw:glfw3 glm:glm
    sdl2:libsdl2 tinyobjloader:tinyobjloader xxhash:xxhash
)
# shellcheck disable=SC2034 # Tools/test uses it, to build ShaderBuilder for Windows.
shader_builder_sources=(glslang:glslang spirv-cross:spirv-cross)

missing_sources() {
    local entry
    for entry; do
        [[ -d $cache/sources/${entry%%:*} ]] || echo "$entry"
    done
}

# apt checks the downloads against Debian's signatures. It runs on state of its own, so the machine's is untouched.
download_missing_sources() {
    local missing entry name package part work=$cache/sources.partial
    mapfile -t missing < <(missing_sources "$@")
    ((${#missing[@]})) || return 0
    say "downloading library sources into $cache/sources: ${missing[*]%%:*}"
    rm -rf "$work"
    mkdir -p "$work/lists/partial" "$work/none" "$cache/sources"
    debian_13_source deb-src >"$work/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/none"
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update --error-on=any
    for entry in "${missing[@]}"; do
        IFS=: read -r name package part <<<"$entry"
        (cd "$work" && "${apt[@]}" source --download-only --only-source "$package" >/dev/null)
        mkdir "$work/$name"
        tar -xf "$work/$package"_*.orig.tar.?z -C "$work/$name" --strip-components=1 --no-same-owner
        mv -T "$work/$name/$part" "$cache/sources/$name"
    done
    rm -rf "$work"
}

require_sources() {
    [[ -z $(missing_sources "$@") ]] || locked download_missing_sources "$@"
}

# The arguments of these two are further packages to install.
set_up_native_build() {
    require_packages "${native_packages[@]}" "$@"
    require_sources "${native_sources[@]}"
}

set_up_all_builds() {
    require_packages "${native_packages[@]}" "${cross_packages[@]}" "$@"
    require_sources "${native_sources[@]}" "${cross_sources[@]}"
}

# Cross builds borrow the tools of the linux preset rather than compile their own.
configure_preset() {
    local options=(--log-level=WARNING "-DDIHEDRAL_SOURCES=$cache/sources")
    [[ $1 != mingw-* ]] || options+=("-DDIHEDRAL_HOST_TOOLS=$root/build/linux/bin")
    in_checkout cmake --preset "$1" "${options[@]}" >/dev/null
}

# Takes a preset, then options for `cmake --build`.
build_preset() {
    configure_preset "$1" && in_checkout cmake --build --preset "$@"
}
