dihedral_require(cli11)
add_subdirectory(Loading)

add_library(BenchmarkScenes STATIC
    Allocations.cpp cContest.cpp CpuOnly.cpp Flight.cpp Measurements.cpp Memory.cpp ProcessMemory.cpp SceneContests.cpp
    Scenery.cpp ShapeGeneration.cpp sReport.cpp sScene.cpp StartUp.cpp Streaming.cpp Timing.cpp
    Contenders/Baselines.cpp Contenders/BaselineShaders.cpp Contenders/cContextSwitch.cpp
    Contenders/cDihedralContender.cpp Contenders/cStreamingWorld.cpp Contenders/sSortedScene.cpp
    Copies/MeasureCopies.cpp Text/MeasureText.cpp Text/sTextPage.cpp)
dihedral_configure_target(BenchmarkScenes)
set_target_properties(BenchmarkScenes PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(BenchmarkScenes PUBLIC .)
target_link_libraries(BenchmarkScenes PUBLIC Dihedral::Graphics PRIVATE StreamedValley)
# The first replaces operator new, and the others include the system's headers.
set_source_files_properties(Allocations.cpp Contenders/cContextSwitch.cpp ProcessMemory.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(DIHEDRAL_DIRECT3D)
    set(files Contenders/cBaseline.d3d.cpp Contenders/cDevice.d3d.cpp Copies/cCopyBaseline.d3d.cpp
        Text/cTextBaseline.d3d.cpp)
    target_sources(BenchmarkScenes PRIVATE ${files})
    set_source_files_properties(${files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_compile_definitions(BenchmarkScenes PUBLIC DIHEDRAL_DIRECT3D)
    target_link_libraries(BenchmarkScenes PRIVATE d3d11 d3dcompiler)
endif()
if(DIHEDRAL_OPENGL)
    target_sources(BenchmarkScenes PRIVATE Contenders/cBaseline.gl.cpp Contenders/Objects.gl.cpp
        Copies/cCopyBaseline.gl.cpp Text/cTextBaseline.gl.cpp)
    target_compile_definitions(BenchmarkScenes PUBLIC DIHEDRAL_OPENGL)
    target_link_libraries(BenchmarkScenes PRIVATE Dihedral::glad $<IF:$<BOOL:${WIN32}>,opengl32,OpenGL::EGL>)
endif()

function(dihedral_add_scene_shader name)
    dihedral_add_shaders(BenchmarkScenes FILES Shaders/Scene.glsl NAME ${name} DEFINES ${ARGN}
        NAMESPACE dihedral::Benchmark::SceneShaders)
endfunction()

foreach(variant RANGE 7)
    dihedral_add_scene_shader(Plain${variant} VARIANT=${variant})
endforeach()
dihedral_add_scene_shader(Textured TEXTURED)
dihedral_add_scene_shader(Shadowed TEXTURED SHADOWED)
dihedral_add_scene_shader(Surface TEXTURED SURFACE)
dihedral_add_scene_shader(Skinned TEXTURED SURFACE BONES=41)
dihedral_add_scene_shader(SmallBlock BLOCK_VECTORS=4)
dihedral_add_scene_shader(LargeBlock BLOCK_VECTORS=256)

dihedral_add_program(Benchmark Main.cpp)
dihedral_skip_optimisation(Main.cpp)
target_link_libraries(Benchmark PRIVATE BenchmarkScenes BenchmarkLoading Dihedral::cli11)
