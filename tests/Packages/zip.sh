#!/usr/bin/env bash
# Takes x64 or x86. Makes that built preset's zip, unpacks it, and runs the game on both APIs.
set -euo pipefail
# shellcheck source=tests/Packages/common.sh
source "$(dirname "$(realpath "$0")")/common.sh"

zip=$root/build/mingw-$1/MyGame_Release_$1.zip
rm -f "$zip"
quietly in_checkout cpack --preset "mingw-$1"
game="$scratch/My Game"
mkdir "$game"
(cd "$game" && cmake -E tar xf "$zip")

contents=$(cd "$game" && echo *)
[[ $contents == 'Licences MyGame.exe Samples' ]] || die "the zip holds $contents"
for name in Dihedral ProggyClean bcdec cgltf cli11 directx-headers draco fast_float gcc-mingw-w64-base glad glfw glm \
    imgui meshoptimizer mingw-w64-common renderdoc stb xxhash; do
    grep -qi copyright "$game/Licences/$name.txt" || die "the zip has no licence for $name"
done
check_names_no_build_path "$game"

imports=$(x86_64-w64-mingw32-objdump -p "$game/MyGame.exe" | sed -n 's/^\s*DLL Name: //p')
[[ ${imports,,} == *kernel32.dll* ]] || die "objdump lists no imports"
! grep -viEx '(gdi32|kernel32|msvcrt|opengl32|shell32|user32)\.dll' <<<"$imports" || die "Windows may lack those DLLs"

samples=("$game"/Samples/*.obj)
for api in d3d gl; do
    # The first opens a window with the default scene.
    for file in '' "${samples[0]}"; do
        rm -f picture.png
        quietly run_elsewhere "$game/MyGame.exe" ${file:+"$file" --headless} --api "$api" --size 160x90 \
            --screenshot "$scratch/picture.png"
        ! grep 'error: ' output || die "MyGame logged an error"
        /usr/bin/python3 -c 'from PIL import Image; assert Image.open("picture.png").getcolors(16) is None' ||
            die "the picture is blank"
    done
    say "${zip##*/} runs on $api"
done
