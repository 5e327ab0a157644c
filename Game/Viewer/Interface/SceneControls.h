#pragma once

#include "../cWorkspace.h"

// For a selected model that is a scene.
namespace mygame::viewer {

void ShowClips(cWorkspace& workspace);
void ShowNodeTree(cWorkspace& workspace);

} // namespace mygame::viewer
