# Every third-party library, declared once. An installed package comes first, then sources unpacked under
# DIHEDRAL_SOURCES, then a download of the pinned version; those that parse text or images are never taken installed. A
# folder asks for one with dihedral_require(<name>...) and links Dihedral::<name>.

include(FetchContent)

set(dihedral_default_sources "")
if(DEFINED ENV{DIHEDRAL_CACHE})
    set(dihedral_default_sources "$ENV{DIHEDRAL_CACHE}/sources")
elseif(DEFINED ENV{XDG_CACHE_HOME})
    set(dihedral_default_sources "$ENV{XDG_CACHE_HOME}/dihedral/sources")
elseif(DEFINED ENV{HOME})
    set(dihedral_default_sources "$ENV{HOME}/.cache/dihedral/sources")
endif()
set(DIHEDRAL_SOURCES "${dihedral_default_sources}" CACHE PATH "Unpacked sources to use instead of downloads")

# Each has a GitHub repository, a commit, and the release that the commit is.
set(dihedral_pin_bcdec iOrange/bcdec 3703d6995665b8348d499f20653b589d7f2978f8) # 0.93
set(dihedral_pin_catch2 catchorg/Catch2 fa43b77429ba76c462b1898d6cd2f2d7a9416b14) # 3.7.1
set(dihedral_pin_cli11 CLIUtils/CLI11 f4d0731cebb123ff0ace712c099dffbcd2c58e5a) # 2.4.1
set(dihedral_pin_directx-headers microsoft/DirectX-Headers 48a762973271c5a75869946bf1fdbc489a628a5c) # 1.614.1
set(dihedral_pin_draco google/draco 9f856abaafb4b39f1f013763ff061522e0261c6f) # 1.5.6
set(dihedral_pin_fast_float fastfloat/fast_float 77cc847c842c49e7e3477c1e95da2b6540166d66) # 8.0.0
set(dihedral_pin_glad Dav1dde/glad 658f48e72aee3c6582e80b05ac0f8787a64fe6bb) # 2.0.6
set(dihedral_pin_glfw glfw/glfw 7b6aead9fb88b3623e3b3725ebb42670cbe4c579) # 3.4
set(dihedral_pin_glm g-truc/glm bf71a834948186f4097caa076cd2663c69a10e1e) # 0.9.9.8
set(dihedral_pin_glslang KhronosGroup/glslang fa9c3deb49e035a8abcabe366f26aac010f6cbfb) # 14.3.0; 15.1 needs CMake 3.27
set(dihedral_pin_imgui ocornut/imgui d6cb3c923d28dcebb2d8d9605ccc7229ccef19eb) # 1.90.1
set(dihedral_pin_meshoptimizer zeux/meshoptimizer 4affad044571506a5724c9a6f15424f43e86f731) # 0.22
set(dihedral_pin_sdl2 libsdl-org/SDL 2359383fc187386204c3bb22de89655a494cd128) # 2.32.4
set(dihedral_pin_spirv-cross KhronosGroup/SPIRV-Cross 2c32b6bf86f3c4a5539aa1f0bacbd59fe61759cf) # SDK 1.4.309.0
set(dihedral_pin_stb nothings/stb 5c205738c191bcb0abc65c4febfa9bd25ff35234) # it has no releases
set(dihedral_pin_tinyobjloader tinyobjloader/tinyobjloader 2945a967c5303b2c8c14174117c45f3302591150) # 2.0.0rc13
set(dihedral_pin_xxhash Cyan4973/xxHash bbb27a5efb85b92a0486cf361a8635715a53f6ba) # 0.8.2

function(dihedral_require)
    if(MSVC)
        # PATH and CMake's own folder lead to the libraries of MSYS2 or conda, which were built for another compiler or
        # runtime. Only programs may come from there.
        set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
        set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
        cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST folders)
        list(APPEND CMAKE_PROGRAM_PATH ${folders})
    endif()
    foreach(name IN LISTS ARGN)
        if(NOT TARGET Dihedral::${name})
            add_library(Dihedral_${name} INTERFACE)
            add_library(Dihedral::${name} ALIAS Dihedral_${name})
            set_target_properties(Dihedral_${name} PROPERTIES EXPORT_NAME ${name})
            cmake_language(CALL dihedral_provide_${name} Dihedral_${name})
        endif()
    endforeach()
endfunction()

# Sets `source` and the global property DIHEDRAL_SOURCE_OF_<name> to the library's sources. BUILD also adds its own
# CMake project, and names a target of that.
function(dihedral_fetch name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" BUILD "")
    set(source "${DIHEDRAL_SOURCES}/${name}")
    if(NOT DIHEDRAL_SOURCES OR NOT EXISTS "${source}")
        # A parent project may fetch the library too. Targets can exist only once, so it shares what is built. Under
        # the same name it would get no targets for what is not.
        set(content ${name})
        if(NOT arg_BUILD)
            set(content dihedral-${name})
        endif()
        list(POP_FRONT dihedral_pin_${name} repository commit)
        # Naming a subfolder that does not exist keeps FetchContent from adding the project to `all`.
        FetchContent_Declare(${content} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${commit}
            GIT_SUBMODULES "" GIT_CONFIG core.longpaths=true SOURCE_SUBDIR no-such-folder)
        FetchContent_MakeAvailable(${content})
        set(source "${${content}_SOURCE_DIR}")
    endif()
    if(arg_BUILD AND NOT TARGET ${arg_BUILD})
        set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
        set(BUILD_SHARED_LIBS OFF)
        add_subdirectory("${source}" "${PROJECT_BINARY_DIR}/_deps/${name}-build" EXCLUDE_FROM_ALL SYSTEM)
    endif()
    set(source "${source}" PARENT_SCOPE)
    set_property(GLOBAL PROPERTY DIHEDRAL_SOURCE_OF_${name} "${source}")
endfunction()

function(dihedral_include_from target folder)
    target_include_directories(${target} SYSTEM INTERFACE "$<BUILD_INTERFACE:${folder}>")
    set_target_properties(${target} PROPERTIES DIHEDRAL_HEADERS "${folder}")
endfunction()

# A header-only library, found by one of its headers. `folder` is the include folder within its repository.
function(dihedral_provide_headers target name header folder)
    find_path(DIHEDRAL_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name})
    set(include "${DIHEDRAL_${name}_INCLUDE_DIR}")
    if(NOT include)
        dihedral_fetch(${name})
        set(include "${source}/${folder}")
    endif()
    dihedral_include_from(${target} "${include}")
endfunction()

# For a library that reads files. Versions differ in what they accept, and a file must read alike in every build.
function(dihedral_provide_pinned_headers target name folder)
    dihedral_fetch(${name})
    dihedral_include_from(${target} "${source}/${folder}")
endfunction()

function(dihedral_provide_glm target)
    dihedral_provide_headers(${target} glm glm/glm.hpp .)
endfunction()

function(dihedral_provide_stb target)
    dihedral_provide_pinned_headers(${target} stb .)
endfunction()

function(dihedral_provide_fast_float target)
    dihedral_provide_pinned_headers(${target} fast_float include)
endfunction()

# The same for a C library of one header. Our copy has C++ linkage, so that it can go in a namespace.
function(dihedral_provide_header_for_namespace target name header)
    dihedral_fetch(${name})
    file(READ "${source}/${header}" text)
    string(REPLACE [[extern "C"]] [[extern "C++"]] text "${text}")
    cmake_path(GET header STEM stem)
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${stem}/${stem}.h" CONTENT "@text@" @ONLY)
    dihedral_include_from(${target} "${PROJECT_BINARY_DIR}/${stem}")
endfunction()

function(dihedral_provide_bcdec target)
    dihedral_provide_header_for_namespace(${target} bcdec bcdec.h)
endfunction()

# Version 1.14, which meshoptimizer's sources hold.
function(dihedral_provide_cgltf target)
    dihedral_provide_header_for_namespace(${target} meshoptimizer extern/cgltf.h)
endfunction()

# From its sources, only the decoder of what glTF allows is built, as the object library DihedralDraco. That goes inside
# Dihedral::Engine, in a namespace that cannot clash with a game's own copy.
function(dihedral_provide_draco target)
    find_package(draco CONFIG QUIET GLOBAL)
    # A shared Draco exports its own copy of tinygltf, which would replace a program's.
    foreach(library draco::draco_static draco::draco)
        if(TARGET ${library})
            target_link_libraries(${target} INTERFACE ${library})
            return()
        endif()
    endforeach()
    dihedral_fetch(draco)
    set(folder "${PROJECT_BINARY_DIR}/draco")
    set(features MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER)
    list(TRANSFORM features REPLACE ".+" "#define DRACO_\\0_SUPPORTED\n")
    string(CONCAT features "#pragma once\n#include <cstdint>\n#define draco dihedralDraco\n" ${features})
    file(CONFIGURE OUTPUT "${folder}/draco/draco_features.h" CONTENT "@features@" @ONLY)

    set(files attributes/* compression/attributes/*decoder* compression/bit_coders/rans_bit_decoder compression/decode
        compression/entropy/symbol_decoding compression/mesh/*decoder* compression/point_cloud/point_cloud_decoder
        core/* mesh/*corner_table mesh/mesh mesh/mesh_misc_functions metadata/*metadata metadata/metadata_decoder
        point_cloud/point_cloud)
    list(TRANSFORM files REPLACE ".+" "${source}/src/draco/\\0.cc")
    file(GLOB files ${files})
    list(FILTER files EXCLUDE REGEX "(_test|encoder|kd_tree|cycle_timer|structural)[^/]*$")
    list(TRANSFORM files REPLACE ".+" "#include \"\\0\"\n")
    string(CONCAT text "#include \"draco/draco_features.h\"\n" ${files})
    file(CONFIGURE OUTPUT "${folder}/Decoder.cpp" CONTENT "@text@" @ONLY)

    add_library(DihedralDraco OBJECT "${folder}/Decoder.cpp")
    set_target_properties(DihedralDraco PROPERTIES UNITY_BUILD OFF CXX_STANDARD 17)
    target_include_directories(DihedralDraco SYSTEM PRIVATE "${folder}" "${source}/src")
    if(MSVC)
        target_compile_options(DihedralDraco PRIVATE /bigobj /w)
    else()
        # Higher levels take far longer to compile.
        target_compile_options(DihedralDraco PRIVATE -w -Og -g0 -finline-small-functions -msse2 -mfpmath=sse)
    endif()
    target_include_directories(${target} SYSTEM INTERFACE "$<BUILD_INTERFACE:${folder};${source}/src>")
endfunction()

# Only the benchmark's baseline, so it is used where it is installed, and never downloaded.
function(dihedral_provide_tinygltf target)
    find_package(TinyGLTF CONFIG QUIET GLOBAL)
    if(TARGET TinyGLTF::TinyGLTF)
        target_link_libraries(${target} INTERFACE TinyGLTF::TinyGLTF)
        # Debian's Draco holds other versions of tinygltf and of the stb that it calls. As options, these two come before
        # it, and the linker takes neither from there.
        find_library(DIHEDRAL_stb_LIBRARY libstb.so.0)
        if(DIHEDRAL_stb_LIBRARY)
            set(files "$<TARGET_FILE:TinyGLTF::TinyGLTF>,${DIHEDRAL_stb_LIBRARY}")
            target_link_options(${target} INTERFACE "-Wl,--push-state,--no-as-needed,${files},--pop-state")
        endif()
        target_compile_definitions(${target} INTERFACE DIHEDRAL_TINYGLTF)
    endif()
endfunction()

function(dihedral_provide_cli11 target)
    dihedral_provide_headers(${target} cli11 CLI/CLI.hpp include)
endfunction()

function(dihedral_provide_xxhash target)
    dihedral_provide_headers(${target} xxhash xxhash.h .)
endfunction()

function(dihedral_provide_directx_headers target)
    dihedral_provide_headers(${target} directx-headers directx/dxgiformat.h include)
endfunction()

function(dihedral_provide_tinyobjloader target)
    dihedral_provide_headers(${target} tinyobjloader tiny_obj_loader.h .)
endfunction()

function(dihedral_provide_meshoptimizer target)
    if(TARGET meshoptimizer)
        target_link_libraries(${target} INTERFACE meshoptimizer)
        return()
    endif()
    find_package(meshoptimizer CONFIG QUIET GLOBAL)
    if(meshoptimizer_FOUND)
        target_link_libraries(${target} INTERFACE meshoptimizer::meshoptimizer)
        return()
    endif()
    set(MESHOPT_INSTALL OFF)
    dihedral_fetch(meshoptimizer BUILD meshoptimizer)
    set_target_properties(meshoptimizer PROPERTIES UNITY_BUILD OFF)
    if(NOT MSVC AND CMAKE_SIZEOF_VOID_P EQUAL 4)
        target_compile_options(meshoptimizer PRIVATE -msse2 -mfpmath=sse)
    endif()
    target_link_libraries(${target} INTERFACE meshoptimizer)
endfunction()

function(dihedral_provide_glfw target)
    if(NOT TARGET glfw)
        find_package(glfw3 3.3 CONFIG QUIET GLOBAL)
    endif()
    if(NOT TARGET glfw)
        set(GLFW_BUILD_DOCS OFF)
        set(GLFW_BUILD_WAYLAND OFF)
        set(GLFW_INSTALL OFF)
        dihedral_fetch(glfw BUILD glfw)
        set_target_properties(glfw PROPERTIES UNITY_BUILD OFF)
    endif()
    target_link_libraries(${target} INTERFACE glfw)
endfunction()

function(dihedral_provide_imgui target)
    if(NOT TARGET imgui::imgui)
        find_package(imgui CONFIG QUIET GLOBAL)
    endif()
    if(TARGET imgui::imgui)
        target_link_libraries(${target} INTERFACE imgui::imgui)
        return()
    endif()
    dihedral_fetch(imgui)
    set(files imgui.cpp imgui_demo.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp)
    list(TRANSFORM files PREPEND "${source}/")
    add_library(DihedralDearImGui STATIC EXCLUDE_FROM_ALL ${files})
    target_include_directories(DihedralDearImGui SYSTEM PUBLIC "$<BUILD_INTERFACE:${source}>")
    # The demo holds its own file's path. Compiled apart, it is linked only into programs that show it.
    set_source_files_properties("${source}/imgui_demo.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
        COMPILE_OPTIONS "$<$<NOT:$<BOOL:${MSVC}>>:-fmacro-prefix-map=${source}=imgui>")
    if(NOT MSVC)
        # Higher levels take three times as long to compile, for an interface that costs little either way.
        target_compile_options(DihedralDearImGui PRIVATE -Og)
    endif()
    target_link_libraries(${target} INTERFACE DihedralDearImGui)
endfunction()

# One header, the same on every platform. A copy of it keeps the host's other headers out of a cross build.
function(dihedral_provide_renderdoc target)
    find_file(DIHEDRAL_RENDERDOC_HEADER renderdoc_app.h PATHS /usr/include "$ENV{ProgramFiles}/RenderDoc"
        CMAKE_FIND_ROOT_PATH_BOTH)
    set(header "${DIHEDRAL_RENDERDOC_HEADER}")
    if(NOT header)
        set(commit f3fd33defb742eef867665648a76387865d86ba5) # 1.24
        FetchContent_Declare(dihedral-renderdoc DOWNLOAD_NO_EXTRACT ON
            URL https://raw.githubusercontent.com/baldurk/renderdoc/${commit}/renderdoc/api/app/renderdoc_app.h
            URL_HASH SHA256=2100bdc0b1a3d49b7b1b9a893907deeb770867a8fa64a3ea59dc36c1619e9f4e)
        FetchContent_MakeAvailable(dihedral-renderdoc)
        set(header "${dihedral-renderdoc_SOURCE_DIR}/renderdoc_app.h")
    endif()
    configure_file("${header}" "${PROJECT_BINARY_DIR}/renderdoc/renderdoc_app.h" COPYONLY)
    dihedral_include_from(${target} "${PROJECT_BINARY_DIR}/renderdoc")
endfunction()

# Only for one example. SDL's own project takes minutes, so MinGW builds just its windows and events.
function(dihedral_provide_sdl2 target)
    find_package(SDL2 CONFIG QUIET GLOBAL)
    if(TARGET SDL2::SDL2)
        target_link_libraries(${target} INTERFACE SDL2::SDL2)
        return()
    endif()
    set(CMAKE_UNITY_BUILD OFF)
    if(NOT MINGW)
        dihedral_fetch(sdl2 BUILD SDL2-static)
        target_link_libraries(${target} INTERFACE SDL2-static)
        return()
    endif()
    dihedral_fetch(sdl2)
    set(files * atomic/* core/windows/SDL_windows cpuinfo/* events/* file/* libm/* loadso/windows/* render/SDL_render
        stdlib/* thread/* thread/generic/SDL_syscond thread/windows/* timer/* timer/windows/* video/* video/windows/*)
    list(TRANSFORM files REPLACE ".+" "${source}/src/\\0.c")
    file(GLOB files ${files})
    add_library(DihedralSdl STATIC EXCLUDE_FROM_ALL ${files})
    target_include_directories(DihedralSdl SYSTEM PUBLIC "${source}/include")
    target_compile_options(DihedralSdl PUBLIC "SHELL:-include \"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/SdlForMinGW.h\""
        PRIVATE -w -O0 -g0)
    # That header brings intrinsics that clash with clang's, and the example needs nothing of it.
    target_compile_definitions(DihedralSdl INTERFACE SDL_cpuinfo_h_)
    target_link_libraries(DihedralSdl PUBLIC imm32 version winmm)
    target_link_libraries(${target} INTERFACE DihedralSdl)
endfunction()

function(dihedral_provide_catch2 target)
    find_package(Catch2 3.3 CONFIG QUIET GLOBAL)
    if(NOT Catch2_FOUND)
        dihedral_fetch(catch2 BUILD Catch2)
        set_target_properties(Catch2 PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
        target_compile_features(Catch2 PUBLIC cxx_std_20)
        if(NOT MSVC)
            # Unoptimised, every inline function is a section of its own, and MinGW's linker is slow with thousands.
            target_compile_options(Catch2 PRIVATE -g0 $<IF:$<BOOL:${MINGW}>,-O1,-O0>)
        endif()
    endif()
    target_link_libraries(${target} INTERFACE Catch2::Catch2)
endfunction()

function(dihedral_provide_glslang target)
    if(MSVC OR VCPKG_TOOLCHAIN)
        # PATH leads to the Vulkan SDK's copy, which suits only Release builds with the runtime in a DLL.
        find_package(glslang CONFIG QUIET GLOBAL NO_SYSTEM_ENVIRONMENT_PATH)
    endif()
    if(TARGET glslang::glslang-default-resource-limits)
        target_link_libraries(${target} INTERFACE
            glslang::SPIRV glslang::glslang glslang::glslang-default-resource-limits)
        return()
    endif()
    # Debian's CMake package stops the configuration unless glslang's programs are installed too, so this looks for
    # the files. The header came with version 12. Which libraries exist depends on the version.
    find_path(DIHEDRAL_glslang_INCLUDE_DIR glslang/Public/ResourceLimits.h)
    if(DIHEDRAL_glslang_INCLUDE_DIR AND NOT MSVC)
        dihedral_include_from(${target} "${DIHEDRAL_glslang_INCLUDE_DIR}")
        foreach(name glslang-default-resource-limits SPIRV glslang MachineIndependent GenericCodeGen OGLCompiler
                OSDependent SPIRV-Tools-opt SPIRV-Tools)
            find_library(DIHEDRAL_${name}_LIBRARY ${name})
            if(DIHEDRAL_${name}_LIBRARY)
                target_link_libraries(${target} INTERFACE "${DIHEDRAL_${name}_LIBRARY}")
            endif()
        endforeach()
        find_package(Threads REQUIRED GLOBAL)
        target_link_libraries(${target} INTERFACE Threads::Threads)
        return()
    endif()
    foreach(option BUILD_EXTERNAL ENABLE_GLSLANG_BINARIES ENABLE_HLSL ENABLE_OPT ENABLE_SPVREMAPPER
            GLSLANG_ENABLE_INSTALL GLSLANG_TESTS)
        set(${option} OFF)
    endforeach()
    set(CMAKE_UNITY_BUILD OFF)
    dihedral_fetch(glslang BUILD glslang)
    target_link_libraries(${target} INTERFACE SPIRV glslang glslang-default-resource-limits)
endfunction()

function(dihedral_provide_spirv_cross target)
    foreach(part core glsl hlsl)
        find_package(spirv_cross_${part} CONFIG QUIET GLOBAL NO_SYSTEM_ENVIRONMENT_PATH) # as for glslang
    endforeach()
    if(NOT TARGET spirv-cross-hlsl)
        foreach(option CLI ENABLE_C_API ENABLE_CPP ENABLE_MSL ENABLE_REFLECT ENABLE_TESTS ENABLE_UTIL)
            set(SPIRV_CROSS_${option} OFF)
        endforeach()
        set(SPIRV_CROSS_SKIP_INSTALL ON)
        set(CMAKE_UNITY_BUILD OFF)
        dihedral_fetch(spirv-cross BUILD spirv-cross-hlsl)
    endif()
    target_link_libraries(${target} INTERFACE spirv-cross-hlsl spirv-cross-glsl spirv-cross-core)
endfunction()

# The OpenGL 4.5 loader, generated offline from the specification that glad ships with.
function(dihedral_provide_glad target)
    find_program(DIHEDRAL_GLAD glad)
    if(DIHEDRAL_GLAD)
        set(glad "${DIHEDRAL_GLAD}")
    else()
        find_package(Python3 REQUIRED COMPONENTS Interpreter)
        execute_process(COMMAND "${Python3_EXECUTABLE}" -c "import jinja2" RESULT_VARIABLE lacks_jinja ERROR_QUIET)
        if(lacks_jinja)
            message(FATAL_ERROR "Generating the OpenGL loader needs Jinja2. Install it with\n"
                "  \"${Python3_EXECUTABLE}\" -m pip install jinja2\nor configure with -DDIHEDRAL_OPENGL=OFF.")
        endif()
        dihedral_fetch(glad)
        set(glad "${CMAKE_COMMAND}" -E env "PYTHONPATH=${source}" "${Python3_EXECUTABLE}" -m glad)
    endif()
    set(output "${PROJECT_BINARY_DIR}/glad")
    set(extensions GL_EXT_texture_filter_anisotropic GL_EXT_texture_compression_s3tc)
    list(JOIN extensions "," extensions)
    add_custom_command(OUTPUT "${output}/src/gl.c" "${output}/include/glad/gl.h"
        COMMAND ${glad} --quiet --reproducible --api gl:core=4.5 --extensions ${extensions} --out-path "${output}" c
        COMMAND "${CMAKE_COMMAND}" "-DHEADER=${output}/include/glad/gl.h" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/PrefixGlad.cmake"
        COMMENT "Generating the OpenGL loader" VERBATIM)
    file(MAKE_DIRECTORY "${output}/include")
    add_library(DihedralGlad STATIC "${output}/src/gl.c")
    target_include_directories(DihedralGlad SYSTEM PUBLIC "$<BUILD_INTERFACE:${output}/include>")
    target_link_libraries(${target} INTERFACE DihedralGlad)
endfunction()
