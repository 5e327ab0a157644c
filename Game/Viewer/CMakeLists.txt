add_library(GameViewer STATIC
    cLoader.cpp cMessages.cpp cMouseAndKeys.cpp cOrbit.cpp cPainter.cpp cPicture.cpp cStage.cpp cViewedModel.cpp
    cWorkspace.cpp Arrangement.cpp sPreparedModel.cpp Viewer.cpp
    Interface/cPanel.cpp Interface/MaterialEditor.cpp Interface/Overlays.cpp Interface/SceneControls.cpp
    Interface/Widgets.cpp)
dihedral_configure_target(GameViewer)
set_target_properties(GameViewer PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
dihedral_add_shaders(GameViewer NAMESPACE mygame::viewer::shaders HEADER_FOLDER ViewerShaders FILES
    Shaders/Backdrop.glsl Shaders/Floor.glsl Shaders/Footprint.glsl Shaders/Ink.glsl Shaders/Soften.glsl)
target_link_libraries(GameViewer PRIVATE GameSamples Dihedral::Graphics Dihedral::ImGui)
