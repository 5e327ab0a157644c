# How Dihedral's own targets are declared. Nothing here touches a parent project's flags.

set(DIHEDRAL_INCLUDE_DIR "${PROJECT_BINARY_DIR}/include")
# MinGW's linker is very slow on the many small sections that -O0 leaves.
set(DIHEDRAL_QUICK_TO_BUILD "$<IF:$<BOOL:${MINGW}>,-Og,-O0>")

# By default GCC collects its garbage from 128 MiB on, which takes a sixth of the time of a large unity file.
if(PROJECT_IS_TOP_LEVEL AND CMAKE_UNITY_BUILD)
    add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=1048576>)
endif()

function(dihedral_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF
        COMPILE_WARNING_AS_ERROR ${DIHEDRAL_WARNINGS_AS_ERRORS})
    if(MSVC)
        # 4324 reports the padding that alignas asks for. 4702 comes from the optimiser, which reports the unreachable
        # code of other libraries' headers too. A unity file can pass the usual limit of sections. The traditional
        # preprocessor misquotes a raw string that is a macro's argument, as in Catch2's CHECK.
        target_compile_options(${target} PRIVATE /W4 /permissive- /Zc:preprocessor /utf-8 /bigobj /wd4324 /wd4702)
    else()
        # Descriptors are meant to be written with only the fields that differ from their defaults.
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
        if(CMAKE_SIZEOF_VOID_P EQUAL 4)
            # The x87 unit rounds differently, which would make x86 and x64 results differ.
            # GCC assumes that the heap aligns to 16 bytes, but on 32-bit Windows it aligns to 8.
            target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse -faligned-new=8)
        endif()
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
    endif()
    if(DIHEDRAL_HAS_PRECOMPILED_HEADERS)
        target_precompile_headers(${target} REUSE_FROM DihedralHeaders)
    endif()
endfunction()

# Declares the static library Dihedral<name>, which users link as Dihedral::<name>.
function(dihedral_add_library name)
    add_library(Dihedral${name} STATIC)
    add_library(Dihedral::${name} ALIAS Dihedral${name})
    target_include_directories(Dihedral${name} PUBLIC "$<BUILD_INTERFACE:${DIHEDRAL_INCLUDE_DIR}>")
    set_target_properties(Dihedral${name} PROPERTIES EXPORT_NAME ${name})
    dihedral_configure_target(Dihedral${name})
endfunction()

# Makes a header reachable as <name>. Only published headers are on the include path, so private ones stay
# private, and a game's own Graphics/ or Engine/ folder cannot collide with Dihedral's.
function(dihedral_publish_header header name)
    file(CONFIGURE OUTPUT "${DIHEDRAL_INCLUDE_DIR}/${name}" CONTENT "#include \"@header@\"\n" @ONLY)
    if(DIHEDRAL_INSTALL)
        cmake_path(GET name PARENT_PATH folder)
        install(FILES "${header}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/${folder}")
    endif()
endfunction()

# Adds files of the current folder to a library. PUBLIC headers become <Dihedral/folder/header>, whichever
# subfolder they lie in.
function(dihedral_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
    target_sources(${target} PRIVATE ${arg_PUBLIC} ${arg_PRIVATE})
    file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties(${arg_PRIVATE} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    foreach(header IN LISTS arg_PUBLIC)
        cmake_path(GET header FILENAME name)
        dihedral_publish_header("${CMAKE_CURRENT_SOURCE_DIR}/${header}" "Dihedral/${folder}/${name}")
    endforeach()
endfunction()

# Declares an executable. On Windows its manifest makes the arguments of main() UTF-8.
function(dihedral_add_program name)
    add_executable(${name} ${ARGN})
    dihedral_configure_target(${name})
    if(MSVC)
        target_sources(${name} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Program.manifest")
    elseif(WIN32)
        target_sources(${name} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Program.rc")
    endif()
endfunction()

# For files that are slow to optimise and gain nothing from it, such as those that include CLI11.
function(dihedral_skip_optimisation)
    if(NOT MSVC)
        set_source_files_properties(${ARGN} PROPERTIES
            COMPILE_OPTIONS ${DIHEDRAL_QUICK_TO_BUILD} SKIP_PRECOMPILE_HEADERS ON)
    endif()
endfunction()

function(dihedral_skip_target_optimisation target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE ${DIHEDRAL_QUICK_TO_BUILD})
    endif()
    if(DIHEDRAL_HAS_PRECOMPILED_HEADERS)
        target_precompile_headers(${target} REUSE_FROM DihedralQuickHeaders)
    endif()
endfunction()
