target_sources(GameTests PRIVATE CommandLineTests.cpp)

dihedral_add_test_program(ViewerTests cViewerTest.h cViewerTest.cpp FileTests.cpp FramingTests.cpp SceneFileTests.cpp StyleTests.cpp)
target_link_libraries(ViewerTests PRIVATE GameSamples GameViewer Dihedral::ImGui Catch2::Catch2WithMain)
add_dependencies(ViewerTests CopySamples)

# OpenGL gets its turn in a build without Direct3D, and the scene tests compare the two.
set(api gl)
if(DIHEDRAL_DIRECT3D)
    set(api d3d)
endif()
add_test(NAME Game.Viewer.${api} COMMAND ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:ViewerTests>)
set_tests_properties(Game.Viewer.${api} PROPERTIES LABELS ${api} ENVIRONMENT MYGAME_API=${api})
