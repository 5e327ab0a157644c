# Runs the scenes of PROGRAM on API with few objects. The program itself fails if the pictures differ.
cmake_minimum_required(VERSION 3.25)

# Each scene, then the figures that it has besides ms.dihedral and spread.dihedral.
set(expected
    "same ms.direct ms.tuned"
    "mixed ms.direct ms.tuned cpuMs.dihedral cpuMs.copy"
    "unique ms.direct ms.tuned"
    "level ms.direct ms.tuned spread.tuned frame.drawCalls baselineDrawCalls.direct baselineDrawCalls.tuned"
    "textures ms.direct ms.tuned"
    "sprites ms.direct ms.tuned"
    "crowd ms.direct ms.tuned"
    "prepass ms.direct ms.tuned"
    "blended ms.direct ms.tuned"
    "small ms.direct ms.tuned"
    "asteroids ms.direct ms.tuned"
    "dynamic ms.direct ms.tuned"
    "world ms.tuned ms.tunedVisible frame.visibleObjects"
    "scenery ms.plain ratio.toPlain frame.sentObjects frame.visibleObjects ratio.sentToVisible"
    "million ms.tuned ms.dihedralTenth ratio.toTenth bytesPerObject.total frame.allocations"
    "threads ms.threads1 ms.threads2 recordMs.threads2" "threads-culled ms.threads2"
    "meshes ms.direct ms.tuned" "meshes-large ms.direct ms.tuned"
    "streaming ms.worst ratio.worstToMedian"
    "flight ms.p99 elapsedMs.p99 rate.megabytesPerSecond processMebibytes.1 gpuMebibytes.1"
    "holes ms.fresh ratio.toFresh"
    "spike mebibytes.peak ratio.keptToNeeded"
    "unloading mebibytes.peak ratio.keptToNeeded ratio.meshBuffersToInUse"
    "texture-memory mebibytes.peak ratio.keptToNeeded"
    "upload ms.direct" "upload-large ms.direct"
    "copies ms.direct" "copies-large ms.direct"
    "scaling ms.direct" "scaling-large ms.direct"
    "buffers ms.direct" "buffers-large ms.direct"
    "queries ms.direct" "queries-large ms.direct"
    "readback ms.direct" "readback-large ms.direct"
    "constants ms.direct ms.tuned" "constants-large ms.direct ms.tuned"
    "text ms.immediate ms.tuned" "text-large ms.immediate ms.tuned"
    "startup ms.direct" "startup-large ms.direct"
    "shapes ms.copy" "shapes-large ms.copy")

function(expect report key wanted)
    string(JSON found GET "${report}" ${key})
    if(NOT found MATCHES "^${wanted}$")
        message(FATAL_ERROR "${key} is not ${wanted} in ${report}")
    endif()
endfunction()

# Checks that the output is one line for each of `scenes`, and nothing else.
function(check_run scenes objects rasterizer)
    execute_process(COMMAND ${LAUNCHER} "${PROGRAM}" --api ${API} --json ${ARGN}
            --rounds 1 --frames 1 --warm-up 0 --seconds 0
        OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE "\r?\n" ";" reports "${output}")
    foreach(report figures IN ZIP_LISTS reports scenes)
        separate_arguments(figures)
        list(POP_FRONT figures scene)
        expect("${report}" scene "${scene}")
        expect("${report}" api ${API})
        expect("${report}" renderer ".+")
        expect("${report}" objects ${objects})
        expect("${report}" rasterizer ${rasterizer})
        if(API STREQUAL d3d AND scene MATCHES "^startup")
            list(APPEND figures ms.dihedralCold)
        endif()
        foreach(figure ms.dihedral spread.dihedral ${figures})
            string(REPLACE "." ";" path ${figure})
            expect("${report}" "${path}" "-?[0-9][-+.e0-9]*")
        endforeach()
    endforeach()
endfunction()

if(PROGRAM MATCHES "[.]exe$")
    # A device starts slowly under Wine, so leave out the scenes that run the same code as another.
    list(FILTER expected EXCLUDE REGEX "^(same|unique|small|textures|blended|asteroids|[a-z]+-large) ")
    list(TRANSFORM expected REPLACE " .*" "" OUTPUT_VARIABLE names)
    list(JOIN names , names)
    set(choice --scene ${names})
endif()
check_run("${expected}" 20 on --objects 20 ${choice})
# With more objects than meshes, the baselines' groups hold several each, and some asteroids lie in shadow.
# So many textures take a second array.
check_run("textures ms.tuned;asteroids ms.tuned" 2100 on --objects 2100 --scene textures,asteroids)

# On Linux, Mesa can be turned off, and any other driver must be refused.
if(NOT PROGRAM MATCHES "[.]exe$")
    # Mesa leaks memory in that mode.
    set(ENV{ASAN_OPTIONS} detect_leaks=0)
    execute_process(COMMAND "${PROGRAM}" --api ${API} --cpu-only --scene shapes --seconds 0 --frames 1
        OUTPUT_QUIET ERROR_VARIABLE error RESULT_VARIABLE status)
    if(status EQUAL 0)
        check_run("crowd ms.tuned;flight ms.p99;readback ms.direct" 20 off
            --objects 2 --scale 10 --scene crowd,flight,readback --cpu-only)
    elseif(NOT error MATCHES "still draws" OR error MATCHES "llvmpipe")
        message(FATAL_ERROR "--cpu-only failed: ${error}")
    endif()
endif()
