#!/usr/bin/env bash
# Takes built presets, a Release one and perhaps its Debug one. Installs them side by side, moves the package, and
# builds and runs the starter against it in each configuration. The starter is the one that 0.1.0 shipped, so this also
# shows that such a project still works. Before you edit it, keep a copy here for that.
set -euo pipefail
# shellcheck source=tests/Packages/common.sh
source "$(dirname "$(realpath "$0")")/common.sh"

package="$scratch/moved package"
for preset; do
    quietly cmake --install "$root/build/$preset" --prefix "$scratch/installed"
    ! grep 'No licence' output || die "the package lacks a licence"
    # Debug information names the sources, for the debugger's sake.
    [[ $preset == *-debug ]] || check_names_no_build_path installed
done
mv installed "$package"
[[ -z $(find "$package" -name 'MyGame*') ]] || die "the package holds MyGame"

options=("-DCMAKE_PREFIX_PATH=$package")
apis=(gl)
if [[ $1 == mingw-* ]]; then
    options+=(--toolchain "$package/lib/cmake/Dihedral/Toolchains/MinGW.cmake")
    [[ $1 != mingw-x86* ]] || options+=(-DCMAKE_SYSTEM_PROCESSOR=i686)
    apis+=(d3d)
fi

for preset; do
    # With no build type the starter is quick to compile, and must not get the Debug libraries.
    type='' library=libDihedralGraphics.a
    [[ $preset != *-debug ]] || type=Debug library=libDihedralGraphicsd.a
    quietly cmake -S starter -B "$preset" "-DCMAKE_BUILD_TYPE=$type" "${options[@]}"
    grep -qF "$library" "$preset/build.ninja" || die "the starter does not link $library"
    quietly cmake --build "$preset"
    check_starter "$preset" "${apis[@]}"
    if [[ $preset == mingw-x86* ]]; then
        grep -q 'large address aware' <<<"$(i686-w64-mingw32-objdump -p "$preset"/*.exe)" ||
            die "the starter gets only 2 GB of addresses"
    fi
done

cp starter/Models/Crate.png edited.png
echo edited >>edited.png
cp edited.png starter/Models/Crate.png
quietly cmake --build "$1"
cmp edited.png "$1/Meshes/Crate.textures/Crate.png" || die "an edited texture was not copied again"

quietly cmake -S "$root/tests/Packages/Everything" -B everything "${options[@]}"
quietly cmake --build everything
run_elsewhere "$scratch"/everything/Everything*
say "the package answers to the right versions, and every header and library of it can be used"
