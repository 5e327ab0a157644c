if(NOT DIHEDRAL_DIRECT3D AND NOT DIHEDRAL_OPENGL)
    message(FATAL_ERROR "Dihedral needs DIHEDRAL_DIRECT3D or DIHEDRAL_OPENGL")
endif()

dihedral_require(renderdoc)

dihedral_add_library(Graphics)
target_link_libraries(DihedralGraphics PUBLIC Dihedral::Engine Dihedral::Platform PRIVATE Dihedral::renderdoc ${CMAKE_DL_LIBS})
dihedral_publish_header("${CMAKE_CURRENT_SOURCE_DIR}/Dihedral.h" Dihedral/Dihedral.h)

dihedral_sources(DihedralGraphics
    PUBLIC
        cBuffer.h cDrawList.h cEffect.h cMaterial.h cMesh.h cReadback.h cRenderTarget.h cRetainedList.h cTexture.h
        cQuery.h Debugging.h Extension.h Graphics.h Threads.h Types/cConstantValue.h Types/sShaderDescription.h
        Types/cConstants.h Types/cRenderState.h Types/cShader.h Types/eDrawOrder.h Types/eDrawTurn.h Types/eRetainedObject.h
        Types/sDeviceInfo.h Types/sDraw.h Types/sFrameStatistics.h Types/sMeshHandle.h Types/sRectangle.h
        Types/eColorSpace.h Types/sPixelCamera.h Types/iDrawData.h Types/sSampler.h Types/sTextureDescriptor.h
        Resources/cResource.h Models/cModel.h Models/GeometryFactory.h
        Lighting/cEnvironment.h Lighting/cSunShadows.h Lighting/SceneLights.h
    PRIVATE
        cBuffer.cpp cDrawList.cpp cEffect.cpp cMaterial.cpp cMesh.cpp cReadback.cpp cRenderTarget.cpp cRetainedList.cpp
        cTexture.cpp Debugging.cpp Extension.cpp Graphics.cpp Initialization.cpp Passes.cpp Submission.cpp
        cQuery.cpp cResource.cpp TextureImages.cpp Threads.cpp
        Types/cRenderState.cpp Types/cShader.cpp
        Backend/cStream.cpp
        Resources/cArenaSet.cpp Resources/cCollector.cpp Resources/cDefaultTextures.cpp Resources/cGeneratedMips.cpp
        Resources/cClaims.cpp Resources/cMaterialState.cpp Resources/cMaterialTable.cpp Resources/cMeshPool.cpp
        Resources/cMeshState.cpp Resources/cProgramCache.cpp Resources/cRangeAllocator.cpp Resources/cResourceState.cpp
        Resources/cSamplerCache.cpp Resources/cShaderGlobals.cpp Resources/cTextureFactory.cpp
        Resources/sBufferState.cpp Resources/sEffect.cpp Resources/ShaderInputs.cpp Resources/sReadbackState.cpp
        Resources/sTargetState.cpp Resources/sTextureState.cpp
        Resources/cFamilies.cpp Resources/cOrderClass.cpp Resources/cTexturePages.cpp Batching/cMaterialRecords.cpp
        Resources/cUploadQueue.cpp Uploads/BufferUploads.cpp Uploads/cSlicedPixels.cpp Uploads/MaterialUploads.cpp
        Uploads/MeshUploads.cpp Uploads/TextureUploads.cpp
        Batching/cBatcher.cpp Batching/cDepthSorter.cpp Batching/cDrawListState.cpp Batching/cDrawQueue.cpp
        Batching/cFlatLayers.cpp Batching/cRecorder.cpp Batching/cRetainedObjects.cpp Batching/DrawChecks.cpp
        Batching/cCluster.cpp Batching/cClusterOrder.cpp Batching/cClusterSet.cpp Batching/cClusterStore.cpp
        Batching/cPlaceCuller.cpp Batching/cRetainedBatcher.cpp Batching/cRetainedLayers.cpp Batching/RetainedTurns.cpp
        Frame/cBinder.cpp Frame/cDeviceStatus.cpp Frame/cFrame.cpp Frame/cMarkerStack.cpp Frame/cMaterialChecker.cpp
        Frame/cPassEncoder.cpp Frame/cRenderer.cpp Frame/cRetainedState.cpp Frame/cWindowTarget.cpp Frame/Pipelines.cpp
        Resources/cQueryState.cpp Frame/cTextureCopier.cpp Frame/cArgumentBuffer.cpp Frame/ExpectedView.cpp Frame/View.cpp
        Debugging/cPassTimer.cpp Debugging/cReloader.cpp Debugging/cRenderDoc.cpp Debugging/cShaderReloader.cpp
        Device/Calls.cpp Device/Choice.cpp Device/sDevice.cpp
        Models/cSharedMaterials.cpp
        Models/cModel.cpp Models/cModelTextures.cpp Models/GeometryFactory.cpp Models/ModelMaterials.cpp)
dihedral_sources(DihedralGraphics PRIVATE
    Lighting/cEnvironment.cpp Lighting/cSunShadows.cpp Lighting/SceneLights.cpp
    Models/cPosedBounds.cpp Models/cSceneCommons.cpp Models/cSceneModel.cpp Models/cScenePoses.cpp
    Models/SceneMaterials.cpp)
# It includes windows.h, whose macros must not reach the other files.
set_source_files_properties(Debugging/cRenderDoc.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

dihedral_add_shaders(DihedralGraphics HEADER_FOLDER Dihedral/Shaders FILES
    Shaders/Depth.glsl Shaders/Glass.glsl Shaders/Lit.glsl Shaders/Skybox.glsl Shaders/ToneMap.glsl Shaders/Unlit.glsl)
dihedral_add_shaders(DihedralGraphics HEADER_FOLDER Dihedral/Shaders FILES Shaders/Lit.glsl NAME LitDetailed
    DEFINES DETAILED)
dihedral_add_shaders(DihedralGraphics HEADER_FOLDER Dihedral/Shaders FILES Shaders/DepthCutOut.glsl Shaders/LimitArguments.glsl)
dihedral_add_shaders(DihedralGraphics HEADER_FOLDER Dihedral/Shaders FILES Shaders/Decompress.glsl NAME DecompressToBytes)
dihedral_add_shaders(DihedralGraphics HEADER_FOLDER Dihedral/Shaders FILES Shaders/Decompress.glsl NAME DecompressToFloats
    DEFINES FLOATS)

dihedral_require(stb)
dihedral_sources(DihedralGraphics
    PUBLIC Sprites/cSpriteSheet.h Text/cFont.h Text/cText.h Text/sTextStyle.h
    PRIVATE
        Sprites/cSpriteSheet.cpp Text/cFont.cpp Text/cFontFace.cpp Text/cGlyphAtlas.cpp Text/cKerning.cpp Text/cText.cpp
        Text/cTypeface.cpp Text/Outlines.cpp Text/Rasterizer.cpp Text/sFontState.cpp Text/SystemFonts.cpp
        Text/TextLayout.cpp)
# stb's macros and static functions would leak into the other files of a batch.
set_source_files_properties(Text/Rasterizer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(DihedralGraphics PRIVATE Dihedral::stb)
dihedral_add_shaders(DihedralGraphics HEADER_FOLDER Dihedral/Shaders FILES Shaders/Sprite.glsl Text/Glyphs.glsl)

function(dihedral_add_shader_variant name file)
    dihedral_add_shaders(DihedralGraphics HEADER_FOLDER Dihedral/Shaders FILES Shaders/${file} NAME ${name} DEFINES ${ARGN})
endfunction()

dihedral_add_shaders(DihedralGraphics HEADER_FOLDER Dihedral/Shaders FILES Shaders/Pbr.glsl Shaders/Surroundings.glsl)
dihedral_add_shader_variant(CopyColor Copy.glsl)
dihedral_add_shader_variant(CopyDepth Copy.glsl DEPTH)
dihedral_add_shader_variant(CopyDepthFromSamples Copy.glsl DEPTH SAMPLES)
dihedral_add_shader_variant(NeutralToneMap ToneMap.glsl NEUTRAL)
dihedral_add_shader_variant(ScenePbr Pbr.glsl SECOND_UV)
dihedral_add_shader_variant(MovingPbr Pbr.glsl SECOND_UV MOVING)
dihedral_add_shader_variant(SceneCutOutDepth SceneDepth.glsl CUT_OUT)
dihedral_add_shader_variant(MovingDepth SceneDepth.glsl MOVING)
dihedral_add_shader_variant(MovingCutOutDepth SceneDepth.glsl MOVING CUT_OUT)

# Each back end is compiled apart, so that its API's headers reach nothing else.
function(dihedral_add_backend name folder suffix)
    set(files Adapters cBackend cBuffer cEffect cMesh cQuery cReadback cRenderTarget cSwapChain cTexture cTimestamps ${ARGN})
    list(TRANSFORM files REPLACE "(.+)" "${folder}/\\1.${suffix}.cpp")
    add_library(Dihedral${folder} OBJECT ${files})
    dihedral_configure_target(Dihedral${folder})
    target_link_libraries(Dihedral${folder} PRIVATE Dihedral::Engine)
    target_sources(DihedralGraphics PRIVATE $<TARGET_OBJECTS:Dihedral${folder}>)
    target_compile_definitions(DihedralGraphics PRIVATE ${name})
endfunction()

if(DIHEDRAL_DIRECT3D)
    dihedral_add_backend(DIHEDRAL_DIRECT3D Direct3D d3d cCompiler)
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
