if(NOT DIHEDRAL_DIRECT3D AND NOT DIHEDRAL_OPENGL)
    message(FATAL_ERROR "Dihedral needs DIHEDRAL_DIRECT3D or DIHEDRAL_OPENGL")
endif()

dihedral_require(renderdoc)

dihedral_add_library(Graphics)
target_link_libraries(DihedralGraphics PUBLIC Dihedral::Engine Dihedral::Platform PRIVATE Dihedral::renderdoc ${CMAKE_DL_LIBS})
dihedral_publish_header("${CMAKE_CURRENT_SOURCE_DIR}/Dihedral.h" Dihedral/Dihedral.h)

dihedral_sources(DihedralGraphics
    PUBLIC
        cBuffer.h cConstants.h cDrawList.h cEffect.h cMaterial.h cMesh.h cModel.h cReadback.h cRenderState.h
        cRenderTarget.h cResource.h cRetainedList.h cShader.h cTexture.h Debugging.h GeometryFactory.h Graphics.h
        sDeviceInfo.h sDraw.h sFrameStatistics.h sSampler.h
    PRIVATE
        cBuffer.cpp cDrawList.cpp cEffect.cpp cGeneratedMips.cpp cMaterial.cpp cMesh.cpp cModel.cpp cModelTextures.cpp
        cReadback.cpp cRenderState.cpp cRenderTarget.cpp cRetainedList.cpp cShader.cpp cTexture.cpp Debugging.cpp
        GeometryFactory.cpp Graphics.cpp Initialization.cpp ModelMaterials.cpp Passes.cpp Submission.cpp
        TextureImages.cpp
        Backend/Choice.cpp Backend/cStream.cpp
        Batching/cBatcher.cpp Batching/cDrawQueue.cpp Batching/cRetainedObjects.cpp Batching/Recording.cpp
        Debugging/cReloader.cpp Debugging/cRenderDoc.cpp Debugging/ShaderReloading.cpp
        Device/cArena.cpp Device/cBinder.cpp Device/cMaterialTable.cpp Device/cMeshPool.cpp Device/cPassTimer.cpp
        Device/cRangeAllocator.cpp Device/cRenderer.cpp Device/cResourceState.cpp Device/cStateCache.cpp
        Device/sDevice.cpp Device/View.cpp)
# It includes windows.h, whose macros must not reach the other files.
set_source_files_properties(Debugging/cRenderDoc.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

dihedral_add_shaders(DihedralGraphics HEADER_FOLDER Dihedral/Shaders FILES
    Shaders/Depth.glsl Shaders/Glass.glsl Shaders/Lit.glsl Shaders/Skybox.glsl Shaders/ToneMap.glsl Shaders/Unlit.glsl)
dihedral_add_shaders(DihedralGraphics HEADER_FOLDER Dihedral/Shaders FILES Shaders/Lit.glsl NAME LitDetailed
    DEFINES DETAILED)
dihedral_add_shaders(DihedralGraphics HEADER_FOLDER Dihedral/Shaders FILES Shaders/DepthCutOut.glsl)
dihedral_add_shaders(DihedralGraphics HEADER_FOLDER Dihedral/Shaders FILES Shaders/Decompress.glsl NAME DecompressToBytes)
dihedral_add_shaders(DihedralGraphics HEADER_FOLDER Dihedral/Shaders FILES Shaders/Decompress.glsl NAME DecompressToFloats
    DEFINES FLOATS)

# Each back end is compiled apart, so that its API's headers reach nothing else.
function(dihedral_add_backend name folder suffix)
    set(files Adapters cBackend cBuffer cEffect cMesh cReadback cRenderTarget cTexture ${ARGN})
    list(TRANSFORM files REPLACE "(.+)" "${folder}/\\1.${suffix}.cpp")
    add_library(Dihedral${folder} OBJECT ${files})
    dihedral_configure_target(Dihedral${folder})
    target_link_libraries(Dihedral${folder} PRIVATE Dihedral::Engine)
    target_sources(DihedralGraphics PRIVATE $<TARGET_OBJECTS:Dihedral${folder}>)
    target_compile_definitions(DihedralGraphics PRIVATE ${name})
endfunction()

if(DIHEDRAL_DIRECT3D)
    dihedral_add_backend(DIHEDRAL_DIRECT3D Direct3D d3d cCompiler cSwapChain)
endif()
if(DIHEDRAL_OPENGL)
    dihedral_require(glad)
    dihedral_add_backend(DIHEDRAL_OPENGL OpenGL gl)
    target_link_libraries(DihedralOpenGL PRIVATE Dihedral::glad)
    target_link_libraries(DihedralGraphics PRIVATE Dihedral::glad)
endif()

if(DIHEDRAL_IMGUI)
    add_subdirectory(ImGui)
endif()
