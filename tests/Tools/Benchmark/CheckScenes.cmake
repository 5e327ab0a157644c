# Runs every scene of PROGRAM on API with few objects. The program itself fails if the pictures differ.
cmake_minimum_required(VERSION 3.25)

# Each scene, then the figures that it has besides ms.dihedral.
set(expected
    "same ms.direct ms.tuned"
    "mixed ms.direct ms.tuned cpuMs.dihedral cpuMs.copy"
    "unique ms.direct ms.tuned"
    "textures ms.direct"
    "blended ms.direct ms.tuned"
    "small ms.direct ms.tuned"
    "asteroids ms.direct ms.tuned"
    "dynamic ms.direct"
    "world ms.tuned ms.tunedVisible frame.visibleObjects"
    "million ms.tuned ms.dihedralTenth ratio.toTenth bytesPerObject.total frame.allocations"
    "threads ms.threads1 ms.threads2 recordMs.threads2"
    "meshes ms.direct" "meshes-large ms.direct"
    "upload ms.direct" "upload-large ms.direct"
    "readback ms.direct" "readback-large ms.direct"
    "constants ms.direct" "constants-large ms.direct"
    "startup ms.direct" "startup-large ms.direct"
    "shapes ms.copy" "shapes-large ms.copy")

function(expect report key wanted)
    string(JSON found GET "${report}" ${key})
    if(NOT found MATCHES "^${wanted}$")
        message(FATAL_ERROR "${key} is not ${wanted} in ${report}")
    endif()
endfunction()

# Checks that the output is one line for each of `scenes`, and nothing else.
function(check_run scenes objects)
    execute_process(COMMAND ${LAUNCHER} "${PROGRAM}" --api ${API} --json --objects ${objects} ${ARGN}
            --rounds 1 --frames 1 --warm-up 0
        OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE "\r?\n" ";" reports "${output}")
    foreach(report figures IN ZIP_LISTS reports scenes)
        separate_arguments(figures)
        list(POP_FRONT figures scene)
        expect("${report}" scene "${scene}")
        expect("${report}" api ${API})
        expect("${report}" renderer ".+")
        expect("${report}" objects ${objects})
        if(API STREQUAL d3d AND scene MATCHES "^startup")
            list(APPEND figures ms.dihedralCold)
        endif()
        foreach(figure ms.dihedral ${figures})
            string(REPLACE "." ";" path ${figure})
            expect("${report}" "${path}" "-?[0-9][-+.e0-9]*")
        endforeach()
    endforeach()
endfunction()

check_run("${expected}" 20)
# With more objects than meshes, the baselines' groups hold several each, and some asteroids lie in shadow.
check_run("asteroids ms.tuned" 3000 --scene asteroids)
