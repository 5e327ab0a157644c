add_subdirectory(Loading)

dihedral_add_test_program(BenchmarkTests PictureCheckTests.cpp ReportTests.cpp SceneTests.cpp)
target_link_libraries(BenchmarkTests PRIVATE BenchmarkScenes Catch2::Catch2WithMain)
add_test(NAME Benchmark COMMAND ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:BenchmarkTests> "~[d3d]~[gl]")
add_test(NAME Benchmark.Load COMMAND ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:Benchmark> --load Sail.obj --json
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/../MeshBuilder")
set_tests_properties(Benchmark.Load PROPERTIES
    PASS_REGULAR_EXPRESSION "{\"seconds\": {\"dihedral\": [-.e0-9]+, \"tinyobjloader\": [-.e0-9]+}}")

function(dihedral_add_benchmark_tests api)
    add_test(NAME Benchmark.Scenes.${api} COMMAND "${CMAKE_COMMAND}" "-DLAUNCHER=${DIHEDRAL_TEST_LAUNCHER}"
        "-DPROGRAM=$<TARGET_FILE:Benchmark>" -DAPI=${api} -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckScenes.cmake")
    add_test(NAME Benchmark.PictureCheck.${api}
        COMMAND ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:BenchmarkTests> "[${api}]")
    set_tests_properties(Benchmark.Scenes.${api} Benchmark.PictureCheck.${api} PROPERTIES
        LABELS ${api} RESOURCE_LOCK display)
endfunction()

if(DIHEDRAL_DIRECT3D)
    dihedral_add_benchmark_tests(d3d)
endif()
if(DIHEDRAL_OPENGL)
    dihedral_add_benchmark_tests(gl)
endif()
