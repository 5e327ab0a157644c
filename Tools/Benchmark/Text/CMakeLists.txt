target_sources(BenchmarkScenes PRIVATE MeasureText.cpp sTextPage.cpp)
if(DIHEDRAL_DIRECT3D)
    target_sources(BenchmarkScenes PRIVATE cTextBaseline.d3d.cpp)
    set_source_files_properties(cTextBaseline.d3d.cpp TARGET_DIRECTORY BenchmarkScenes
        PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
if(DIHEDRAL_OPENGL)
    target_sources(BenchmarkScenes PRIVATE cTextBaseline.gl.cpp)
endif()
