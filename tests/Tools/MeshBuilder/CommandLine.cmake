# Runs MeshBuilder as a user does. Takes PROGRAM, LAUNCHER (which may be empty) and a scratch FOLDER.
cmake_minimum_required(VERSION 3.25)

file(REMOVE_RECURSE "${FOLDER}")
file(MAKE_DIRECTORY "${FOLDER}")

# `pattern` must match standard output after a success, and standard error after a failure.
function(expect outcome pattern)
    execute_process(COMMAND ${LAUNCHER} "${PROGRAM}" ${ARGN} WORKING_DIRECTORY "${FOLDER}"
        RESULT_VARIABLE status OUTPUT_VARIABLE success ERROR_VARIABLE failure)
    set(actual failure)
    if(status EQUAL 0)
        set(actual success)
    endif()
    if(NOT actual STREQUAL outcome OR NOT "${${outcome}}" MATCHES "${pattern}")
        message(FATAL_ERROR "MeshBuilder ${ARGN}: expected ${outcome} and ${pattern}, got ${status}\n${success}${failure}")
    endif()
endfunction()

set(measures [=["min": \[-1, 0, -2\], "max": \[3, 3, 0\], "area": 36, "volume": 12, "closed": true}]=])
expect(success "^$" prism --height -2 --points "-1,0 -1,3 3,0" "a é.3VN")
expect(success "^$" convert "a é.3VN" a.obj)
expect(success "^{\"positions\": 6, \"faces\": 5, \"triangles\": 8, ${measures}" info a.obj --json)
expect(success "^$" convert a.obj a.mesh)
expect(success "^{\"positions\": 6, \"faces\": 8, \"triangles\": 8, ${measures}" info a.mesh --json)
expect(success "^$" shape quad quad.obj)
expect(success "triangles: 2.*area: 1.*closed: false" info quad.obj)

file(WRITE "${FOLDER}/bad.obj" "v 0 0 0\nf 1 1 2\n")
file(SHA1 "${FOLDER}/a.mesh" before)
expect(failure "bad.obj:2: position index 2" convert bad.obj a.mesh)
expect(failure "crosses" prism --height 1 --points "0,0 1,1 1,0 0,1" a.mesh)
expect(failure "point 2 is \"1\"" prism --height 1 --points "0,0 1 1 0,1" a.mesh)
expect(failure "icosphere" shape teapot a.mesh)
file(SHA1 "${FOLDER}/a.mesh" after)
if(NOT before STREQUAL after)
    message(FATAL_ERROR "A command that failed changed its output file")
endif()

# A triangle that a clip doubles in size, in two seconds.
file(WRITE "${FOLDER}/grow.gltf" [=[{"asset":{"version":"2.0"},"nodes":[{"mesh":0}],
"buffers":[{"byteLength":44,"uri":"data:;base64,AAAABAAAAAMAAAAAAAAAAAAAAEAAAIA/AACAPwAAgD8AAABAAAAAQAAAAEA="}],
"bufferViews":[{"buffer":0,"byteLength":44}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
"accessors":[{"bufferView":0,"componentType":5121,"type":"VEC3","count":3},
{"bufferView":0,"byteOffset":12,"componentType":5126,"type":"SCALAR","count":2},
{"bufferView":0,"byteOffset":20,"componentType":5126,"type":"VEC3","count":2}],"animations":[{"name":"Grow",
"samplers":[{"input":1,"output":2}],"channels":[{"sampler":0,"target":{"node":0,"path":"scale"}}]}]}]=])
expect(success [=["area": 6,.*"animations": \[{"name": "Grow", "seconds": 2}\]]=] info grow.gltf --json)
expect(success "^$" convert grow.gltf grow.mesh --compress)
expect(success "area: 13.5" info grow.mesh --animation 0 --time 1)
expect(success "^$" convert grow.mesh grow.obj)
expect(success "area: 6" info grow.obj)
expect(failure "grow.gltf: there is no clip 1" info grow.gltf --animation 1)
expect(failure "has no animations" info grow.obj --animation 0)
expect(failure "export the model as glTF" convert grow.fbx grow.mesh)

# Two textures of one name but for its case, one of them used twice, and one that is missing.
file(WRITE "${FOLDER}/art/ship.obj" "mtllib ship.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl hull\nf 1 2 3\n")
file(WRITE "${FOLDER}/art/ship.mtl" "newmtl hull\nmap_Kd colour/a #1.png\nmap_Ks shine/A #1.png\n"
    "map_Ke colour/a #1.png\nmap_d absent.png\n")
file(WRITE "${FOLDER}/art/colour/a #1.png" colour)
file(WRITE "${FOLDER}/art/shine/A #1.png" shine)
file(MAKE_DIRECTORY "${FOLDER}/built")
expect(failure "must end in .d" convert art/ship.obj built/ship.mesh --depfile art/ship.mtl)
expect(success "^$" convert art/ship.obj built/ship.mesh --copy-textures --depfile ship.d)
file(REMOVE_RECURSE "${FOLDER}/art")
file(RENAME "${FOLDER}/built" "${FOLDER}/shipped")
# This time the textures lie where the copies would go.
expect(success "^$" convert shipped/ship.mesh shipped/ship.obj --copy-textures)

function(expect_text file pattern)
    file(READ "${FOLDER}/${file}" text)
    if(NOT text MATCHES "${pattern}")
        message(FATAL_ERROR "${file} lacks ${pattern}:\n${text}")
    endif()
endfunction()

expect_text(shipped/ship.mtl "map_Kd ship.textures/a #1.png\nmap_Ks ship.textures/2-A #1.png\nmap_Ke ship.textures/a #1")
expect_text("shipped/ship.textures/a #1.png" "^colour$")
expect_text("shipped/ship.textures/2-A #1.png" "^shine$")
expect_text(ship.d [[built/ship.mesh: .*art/ship.mtl .*colour/a\\ \\#1.png .*shine/A.*art/ship.obj]])

# No Windows code page holds all of these letters.
file(WRITE "${FOLDER}/箱 ü/ящик 1.obj" "mtllib é 木.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl ж\nf 1 2 3\n")
file(WRITE "${FOLDER}/箱 ü/é 木.mtl" "newmtl ж\nmap_Kd кора 🌳.png\n")
file(WRITE "${FOLDER}/箱 ü/кора 🌳.png" bark)
expect(success "^$" convert "箱 ü/ящик 1.obj" "ß ящик 箱.mesh")
expect(success "^$" convert "ß ящик 箱.mesh" "ß ящик 箱.obj")
expect_text("ß ящик 箱.obj" "^mtllib ß ящик 箱.mtl\n")
expect_text("ß ящик 箱.mtl" "newmtl ж\n.*map_Kd 箱 ü/кора 🌳.png\n")
