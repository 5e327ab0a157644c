find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(python "${Python3_EXECUTABLE}" -B)

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/*.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
add_custom_command(OUTPUT Fragments.cpp Programs.cpp
    COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/extract.py"
        "${PROJECT_SOURCE_DIR}" "$<TARGET_FILE:Dihedral::ShaderBuilder>" "${CMAKE_CURRENT_BINARY_DIR}"
    DEPENDS extract.py pages.py ${pages} Dihedral::ShaderBuilder
    COMMENT "Extracting the manual's code" VERBATIM)

dihedral_add_program(ManualPrograms Programs.cpp)
target_link_libraries(ManualPrograms PRIVATE Dihedral::Graphics)

add_library(ManualFragments OBJECT Fragments.cpp Given.h)
dihedral_configure_target(ManualFragments)
target_link_libraries(ManualFragments PRIVATE DesktopSupport Dihedral::glfw Dihedral::ImGui engine::Model)
# A fragment may hide a name of Given.h, and need not use what it declares.
target_compile_options(ManualFragments PRIVATE -Wno-shadow -Wno-unused)
add_dependencies(ManualFragments ManualPrograms)

foreach(target ManualFragments ManualPrograms)
    target_include_directories(${target} PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}")
    dihedral_skip_target_optimisation(${target})
    # Either would hide a missing #include.
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF DISABLE_PRECOMPILE_HEADERS ON)
endforeach()

add_test(NAME Docs.Links COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/links.py" "${PROJECT_SOURCE_DIR}")
add_test(NAME Docs.Program COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run.sh" $<TARGET_FILE:ManualPrograms>)
add_test(NAME Docs.Checks COMMAND ${python} "${CMAKE_CURRENT_SOURCE_DIR}/test_checks.py")
set_tests_properties(Docs.Checks PROPERTIES
    ENVIRONMENT "SHADER_BUILDER=$<TARGET_FILE:Dihedral::ShaderBuilder>;CXX=${CMAKE_CXX_COMPILER}")
