dihedral_require(glfw)
find_package(OpenGL REQUIRED)

dihedral_add_test_program(ModelTests ModelTests.cpp)
target_link_libraries(ModelTests PRIVATE engine::Model Dihedral::glfw OpenGL::GL Catch2::Catch2WithMain)
add_test(NAME Model COMMAND ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:ModelTests>)
set_tests_properties(Model PROPERTIES RESOURCE_LOCK display)
