# dihedral_add_meshes(<target> MODELS <file>... [DESTINATION <folder>] [COMPRESS])
#
# Converts each .obj or .3vn to <folder>/<name>.mesh before <target> is built, and copies its textures into
# <folder>/<name>.textures, so that the folder can be shipped. Both happen again when the model, a material library or a
# texture changes. A relative folder, by default Meshes, lies where the target's executable goes.
#
# A .gltf or .glb becomes one file that holds its images too, with mips, and with COMPRESS as BC1, BC3 or BC5.
function(dihedral_add_meshes target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "COMPRESS" "DESTINATION" "MODELS")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_MODELS)
        message(FATAL_ERROR "Usage: dihedral_add_meshes(<target> MODELS <file>... [DESTINATION <folder>] [COMPRESS])")
    endif()
    if(NOT arg_DESTINATION)
        set(arg_DESTINATION Meshes)
    endif()

    # An output's path cannot use $<TARGET_FILE_DIR>, so this follows the rule that CMake has for it.
    get_target_property(binary_folder ${target} BINARY_DIR)
    get_target_property(program_folder ${target} RUNTIME_OUTPUT_DIRECTORY)
    get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    if(NOT program_folder)
        set(program_folder "${binary_folder}")
    endif()
    if(NOT program_folder MATCHES "^\\$<")
        cmake_path(ABSOLUTE_PATH program_folder BASE_DIRECTORY "${binary_folder}")
    endif()
    if(is_multi_config AND NOT program_folder MATCHES "\\$<")
        string(APPEND program_folder "/$<CONFIG>")
    endif()
    set(folder "${arg_DESTINATION}")
    if(NOT IS_ABSOLUTE "${folder}")
        set(folder "${program_folder}/${folder}")
    endif()

    set(options --copy-textures)
    if(arg_COMPRESS)
        list(APPEND options --compress)
    endif()

    set(outputs "")
    foreach(model IN LISTS arg_MODELS)
        cmake_path(ABSOLUTE_PATH model NORMALIZE)
        cmake_path(GET model STEM LAST_ONLY name)
        set(output "${folder}/${name}.mesh")
        if(output IN_LIST outputs)
            message(FATAL_ERROR "dihedral_add_meshes: two models would both become ${name}.mesh")
        endif()
        list(APPEND outputs "${output}")
        string(SHA1 depfile "${output}")
        string(SUBSTRING ${depfile} 0 8 depfile)
        set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${name}-${depfile}$<$<BOOL:${is_multi_config}>:-$<CONFIG>>.d")
        add_custom_command(OUTPUT "${output}"
            COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
            COMMAND Dihedral::MeshBuilder convert "${model}" "${output}" ${options} --depfile "${depfile}"
            DEPENDS Dihedral::MeshBuilder "${model}"
            DEPFILE "${depfile}"
            COMMENT "Building ${name}.mesh" VERBATIM)
    endforeach()

    string(SHA1 suffix "${outputs}")
    string(SUBSTRING ${suffix} 0 8 suffix)
    add_custom_target(${target}Meshes-${suffix} DEPENDS ${outputs})
    add_dependencies(${target} ${target}Meshes-${suffix})
endfunction()
