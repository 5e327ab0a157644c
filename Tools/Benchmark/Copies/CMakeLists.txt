target_sources(BenchmarkScenes PRIVATE MeasureCopies.cpp)
if(DIHEDRAL_DIRECT3D)
    target_sources(BenchmarkScenes PRIVATE cCopyBaseline.d3d.cpp)
    set_source_files_properties(cCopyBaseline.d3d.cpp TARGET_DIRECTORY BenchmarkScenes
        PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
if(DIHEDRAL_OPENGL)
    target_sources(BenchmarkScenes PRIVATE cCopyBaseline.gl.cpp)
endif()
