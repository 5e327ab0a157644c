#pragma once

#include "sOptions.h"

namespace mygame {

/// Opens the window and shows the scene, until the window is closed or the frames are done.
dihedral::cResult RunGame(const sOptions& options);

} // namespace mygame
