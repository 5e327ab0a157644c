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
