dihedral_add_test_program(EngineTests CameraTests.cpp FilesTests.cpp TextTests.cpp)
target_link_libraries(EngineTests PRIVATE Catch2::Catch2WithMain)
add_test(NAME Engine COMMAND ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:EngineTests>)

add_subdirectory(Formats)
add_subdirectory(Geometry)
add_subdirectory(Images)
add_subdirectory(Meshes)
add_subdirectory(Shaders)
