if(NOT DIHEDRAL_DIRECT3D AND NOT DIHEDRAL_OPENGL)
    message(FATAL_ERROR "Dihedral needs DIHEDRAL_DIRECT3D or DIHEDRAL_OPENGL")
endif()

dihedral_require(renderdoc stb)

dihedral_add_library(Graphics)
target_link_libraries(DihedralGraphics PUBLIC Dihedral::Engine Dihedral::Platform
    PRIVATE Dihedral::renderdoc Dihedral::stb ${CMAKE_DL_LIBS})
dihedral_publish_header("${CMAKE_CURRENT_SOURCE_DIR}/Dihedral.h" Dihedral/Dihedral.h)

dihedral_sources(DihedralGraphics
    PUBLIC
        Types/cConstants.h Types/cConstantValue.h Types/cRenderState.h Types/cShader.h Types/eColorSpace.h
        Types/eDrawOrder.h Types/eDrawTurn.h Types/eRetainedObject.h Types/iDrawData.h Types/sDeviceInfo.h Types/sDraw.h
        Types/sFrameStatistics.h Types/sMeshHandle.h Types/sPixelCamera.h Types/sRectangle.h Types/sSampler.h
        Types/sShaderDescription.h Types/sTextureDescriptor.h
        Resources/cResource.h
        cBuffer.h cDrawList.h cEffect.h cMaterial.h cMesh.h cQuery.h cReadback.h cRenderTarget.h cRetainedList.h
        cTexture.h Debugging.h Extension.h Graphics.h Threads.h
        Interop/Direct3DInterop.h Interop/Interop.h Interop/OpenGLInterop.h
        Models/cModel.h Models/GeometryFactory.h
        Lighting/cEnvironment.h Lighting/cSunShadows.h Lighting/SceneLights.h
        Sprites/cSpriteSheet.h
        Text/cFont.h Text/cText.h Text/sTextStyle.h
    PRIVATE
        Types/cRenderState.cpp Types/cShader.cpp
        Backend/cStream.cpp
        Resources/cArenaSet.cpp Resources/cClaims.cpp Resources/cCollector.cpp Resources/cDefaultTextures.cpp
        Resources/cFamilies.cpp Resources/cGeneratedMips.cpp Resources/cMaterialState.cpp Resources/cMaterialTable.cpp
        Resources/cMeshPool.cpp Resources/cMeshState.cpp Resources/cOrderClass.cpp Resources/cProgramCache.cpp
        Resources/cQueryState.cpp Resources/cRangeAllocator.cpp Resources/cResourceState.cpp Resources/cSamplerCache.cpp
        Resources/cShaderGlobals.cpp Resources/cTextureFactory.cpp Resources/cTexturePages.cpp
        Resources/cUploadQueue.cpp Resources/sBufferState.cpp Resources/sEffect.cpp Resources/ShaderInputs.cpp
        Resources/sReadbackState.cpp Resources/sTargetState.cpp Resources/sTextureState.cpp
        Uploads/BufferUploads.cpp Uploads/cSlicedPixels.cpp Uploads/MaterialUploads.cpp Uploads/MeshUploads.cpp
        Uploads/TextureUploads.cpp
        Batching/cBatcher.cpp Batching/cCluster.cpp Batching/cClusterOrder.cpp Batching/cClusterSet.cpp
        Batching/cClusterStore.cpp Batching/cDepthSorter.cpp Batching/cDrawListState.cpp Batching/cDrawQueue.cpp
        Batching/cFlatLayers.cpp Batching/cMaterialRecords.cpp Batching/cPlaceCuller.cpp Batching/cRecorder.cpp
        Batching/cRetainedBatcher.cpp Batching/cRetainedLayers.cpp Batching/cRetainedObjects.cpp Batching/DrawChecks.cpp
        Batching/RetainedTurns.cpp
        Frame/cArgumentBuffer.cpp Frame/cBinder.cpp Frame/cDeviceStatus.cpp Frame/cFrame.cpp Frame/cMarkerStack.cpp
        Frame/cMaterialChecker.cpp Frame/cPassEncoder.cpp Frame/cPassEncoder.gameCalls.cpp Frame/cRenderer.cpp
        Frame/cRetainedState.cpp Frame/cTextureCopier.cpp Frame/cWindowSet.cpp Frame/cWindowTarget.cpp
        Frame/ExpectedView.cpp Frame/Pipelines.cpp Frame/View.cpp
        Debugging/cPassTimer.cpp Debugging/cReloader.cpp Debugging/cRenderDoc.cpp Debugging/cShaderReloader.cpp
        Device/Calls.cpp Device/Choice.cpp Device/sDevice.cpp
        AddedWindows.cpp cBuffer.cpp cDrawList.cpp cEffect.cpp cMaterial.cpp cMesh.cpp cQuery.cpp cReadback.cpp
        cRenderTarget.cpp cResource.cpp cRetainedList.cpp cTexture.cpp Debugging.cpp Extension.cpp Graphics.cpp
        Initialization.cpp Passes.cpp Submission.cpp Threads.cpp
        Interop/cNativeScope.cpp Interop/Direct3DInterop.cpp Interop/OpenGLInterop.cpp Interop/SharedTextures.cpp
        Models/cModel.cpp Models/cModelTextures.cpp Models/cPosedBounds.cpp Models/cSceneCommons.cpp
        Models/cSceneModel.cpp Models/cScenePoses.cpp Models/cSharedMaterials.cpp Models/GeometryFactory.cpp
        Models/ModelMaterials.cpp Models/SceneMaterials.cpp
        Lighting/cEnvironment.cpp Lighting/cSunShadows.cpp Lighting/SceneLights.cpp
        Sprites/cSpriteSheet.cpp
        Text/cFont.cpp Text/cFontFace.cpp Text/cGlyphAtlas.cpp Text/cKerning.cpp Text/cText.cpp Text/cTypeface.cpp
        Text/Outlines.cpp Text/Rasterizer.cpp Text/sFontState.cpp Text/SystemFonts.cpp Text/TextLayout.cpp)
# The macros of windows.h and of stb must not reach the other files of a batch.
set_source_files_properties(Debugging/cRenderDoc.cpp Text/Rasterizer.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

dihedral_add_shaders(DihedralGraphics HEADER_FOLDER Dihedral/Shaders FILES
    Shaders/Depth.glsl Shaders/DepthCutOut.glsl Shaders/Glass.glsl Shaders/LimitArguments.glsl Shaders/Lit.glsl
    Shaders/Pbr.glsl Shaders/Skybox.glsl Shaders/Sprite.glsl Shaders/Surroundings.glsl Shaders/ToneMap.glsl
    Shaders/Unlit.glsl Text/Glyphs.glsl)

function(dihedral_add_shader_variant name file)
    dihedral_add_shaders(DihedralGraphics HEADER_FOLDER Dihedral/Shaders FILES Shaders/${file} NAME ${name} DEFINES ${ARGN})
endfunction()

dihedral_add_shader_variant(CopyColor Copy.glsl)
dihedral_add_shader_variant(CopyDepth Copy.glsl DEPTH)
dihedral_add_shader_variant(CopyDepthFromSamples Copy.glsl DEPTH SAMPLES)
dihedral_add_shader_variant(LitDetailed Lit.glsl DETAILED)
dihedral_add_shader_variant(MovingCutOutDepth SceneDepth.glsl MOVING CUT_OUT)
dihedral_add_shader_variant(MovingDepth SceneDepth.glsl MOVING)
dihedral_add_shader_variant(MovingPbr Pbr.glsl SECOND_UV MOVING)
dihedral_add_shader_variant(NeutralToneMap ToneMap.glsl NEUTRAL)
dihedral_add_shader_variant(SceneCutOutDepth SceneDepth.glsl CUT_OUT)
dihedral_add_shader_variant(ScenePbr Pbr.glsl SECOND_UV)

# Each back end is compiled apart, so that its API's headers reach nothing else.
function(dihedral_add_backend name folder suffix)
    set(files Adapters cBackend cBuffer cEffect cMesh cQuery cReadback cRenderTarget cSharing cSwapChain cTexture cTimestamps
        Wrapping ${ARGN})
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
    dihedral_add_backend(DIHEDRAL_OPENGL OpenGL gl cMirror sContextState)
    target_link_libraries(DihedralOpenGL PRIVATE Dihedral::glad)
    target_link_libraries(DihedralGraphics PRIVATE Dihedral::glad)
endif()

if(DIHEDRAL_IMGUI)
    add_subdirectory(ImGui)
endif()
