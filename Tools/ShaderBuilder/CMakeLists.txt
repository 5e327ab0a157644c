dihedral_require(cli11 fast_float glslang spirv_cross)

# The includes under <Dihedral/...> travel inside the program, so it works wherever it is copied.
set(embedded "")
foreach(name ColorSpace.glsl Lighting.glsl Pbr.glsl Standard.glsl)
    set(file "${PROJECT_SOURCE_DIR}/Graphics/Shaders/Include/${name}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(READ "${file}" text)
    string(APPEND embedded "{\"Dihedral/${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(CONFIGURE OUTPUT EmbeddedIncludes.inc CONTENT "@embedded@" @ONLY)

add_library(ShaderBuilderLibrary STATIC
    BuildShader.cpp BuildShader.h
    CameraUse.cpp CameraUse.h
    cSourceFiles.cpp cSourceFiles.h
    Glslang.cpp Glslang.h
    Hlsl.cpp
    HlslEdits.cpp HlslEdits.h
    Layout.cpp Layout.h
    Locations.cpp
    Lowering/Arithmetic.cpp
    Lowering/Barriers.cpp
    Lowering/ClipDistances.cpp
    Lowering/Comparisons.cpp
    Lowering/ControlFlow.cpp
    Lowering/cUniformity.cpp Lowering/cUniformity.h
    Lowering/HlslArithmetic.cpp
    Lowering/Indexing.cpp
    Lowering/Jumps.cpp
    Lowering/LocalArrays.cpp
    Lowering/Lowering.cpp Lowering/Lowering.h
    Lowering/Sampling.cpp
    Lowering/SharedMemory.cpp
    Lowering/UnsetVariables.cpp
    Merging/cRecordReader.cpp Merging/cRecordReader.h
    Merging/MaterialBlock.cpp
    Merging/Merging.cpp Merging/Merging.h
    Merging/TextureLayers.cpp
    ObjectBlock.cpp ObjectBlock.h
    Pragmas.cpp Pragmas.h
    Refusals.cpp Refusals.h
    Resources.cpp
    Slots.cpp
    Spirv/cConstructs.cpp Spirv/cConstructs.h
    Spirv/cEmitter.cpp Spirv/cEmitter.h
    Spirv/cModule.cpp Spirv/cModule.h
    sStage.h
    Tokens.cpp Tokens.h
    Translation.cpp Translation.h
    Types.cpp Types.h
    WriteCpp.cpp
    WriteOutputs.cpp WriteOutputs.h)
if(WIN32)
    target_sources(ShaderBuilderLibrary PRIVATE Bytecode.win32.cpp)
endif()
dihedral_configure_target(ShaderBuilderLibrary)
target_include_directories(ShaderBuilderLibrary INTERFACE . PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(ShaderBuilderLibrary
    PUBLIC Dihedral::Engine
    PRIVATE Dihedral::fast_float Dihedral::glslang Dihedral::spirv_cross)
# The time goes into glslang and SPIRV-Cross, and every shader waits for this library to compile.
dihedral_skip_target_optimisation(ShaderBuilderLibrary)

dihedral_add_program(ShaderBuilder Main.cpp)
dihedral_skip_optimisation(Main.cpp)
target_link_libraries(ShaderBuilder PRIVATE ShaderBuilderLibrary Dihedral::cli11)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Hot reload runs it from inside Wine's file system too, which has only the standard libraries.
    target_link_options(ShaderBuilder PRIVATE LINKER:--as-needed)
endif()
if(CMAKE_CROSSCOMPILING)
    add_executable(Dihedral::WindowsShaderBuilder ALIAS ShaderBuilder)
else()
    add_executable(Dihedral::ShaderBuilder ALIAS ShaderBuilder)
endif()
