set(apis "")
if(DIHEDRAL_DIRECT3D)
    list(APPEND apis d3d)
endif()
if(DIHEDRAL_OPENGL)
    list(APPEND apis gl)
endif()
list(GET apis 0 first_api)

dihedral_add_test_program(GraphicsTests Harness.h Harness.cpp Main.cpp
    ConventionTests.cpp)
target_link_libraries(GraphicsTests PRIVATE Dihedral::Graphics)
target_compile_definitions(GraphicsTests PRIVATE DIHEDRAL_FIRST_API="${first_api}")

foreach(api IN LISTS apis)
    # A folder for each API keeps their pictures of failures apart.
    file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${api}")
    add_test(NAME Graphics.${api} COMMAND ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:GraphicsTests> --api ${api}
        WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${api}")
    set_tests_properties(Graphics.${api} PROPERTIES LABELS ${api} RESOURCE_LOCK display)
endforeach()

target_sources(GraphicsTests PRIVATE
    DebuggingTests.cpp DrawListTests.cpp HotReloadTests.cpp ModelTests.cpp QuadFiles.h RetainedListTests.cpp)
dihedral_add_shaders(GraphicsTests FILES Shaders/Edited.glsl Shaders/ListTint.glsl INCLUDE_DIRECTORIES Shaders/Edited)
if(DIHEDRAL_IMGUI)
    target_sources(GraphicsTests PRIVATE ImGuiTests.cpp)
    target_link_libraries(GraphicsTests PRIVATE Dihedral::ImGui)
endif()
if(DIHEDRAL_DIRECT3D)
    target_sources(GraphicsTests PRIVATE Direct3DCallTests.cpp)
    set_source_files_properties(Direct3DCallTests.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(GraphicsTests PRIVATE dxguid)
endif()
