if(NOT CMAKE_CROSSCOMPILING)
    dihedral_add_test_program(ShaderBuilderTests
        cShaderFolder.h InterfaceTests.cpp OutputTests.cpp RefusalTests.cpp SourceTests.cpp)
    target_link_libraries(ShaderBuilderTests PRIVATE ShaderBuilderLibrary Catch2::Catch2WithMain)
    add_test(NAME ShaderBuilder COMMAND ShaderBuilderTests)
endif()

# The shaders are in a library, to check that its users can include their headers.
add_library(BuiltTestShaders STATIC)
dihedral_configure_target(BuiltTestShaders)
target_link_libraries(BuiltTestShaders PUBLIC Dihedral::Engine)
dihedral_add_shaders(BuiltTestShaders FILES Shaders/BuiltIns.glsl Shaders/Layouts.glsl Shaders/Particles.glsl)
dihedral_add_shaders(BuiltTestShaders FILES Shaders/Gain.glsl
    NAME Loud DEFINES GAIN=11 INCLUDE_DIRECTORIES Shaders/Include NAMESPACE game::effects HEADER_FOLDER Game/Effects)
set(standard Depth Glass Lit Skybox ToneMap Unlit)
list(TRANSFORM standard REPLACE ".+" "${PROJECT_SOURCE_DIR}/Graphics/Shaders/\\0.glsl")
dihedral_add_shaders(BuiltTestShaders FILES ${standard} NAMESPACE standard HEADER_FOLDER Standard)

dihedral_add_test_program(BuiltShaderTests GeneratedCodeTests.cpp)
target_link_libraries(BuiltShaderTests PRIVATE BuiltTestShaders Catch2::Catch2WithMain)
if(WIN32)
    target_sources(BuiltShaderTests PRIVATE HlslCompilerTests.cpp)
    target_link_libraries(BuiltShaderTests PRIVATE d3dcompiler)
endif()
add_test(NAME BuiltShaders COMMAND ${DIHEDRAL_TEST_LAUNCHER} $<TARGET_FILE:BuiltShaderTests>)
