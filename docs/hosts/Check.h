#pragma once

#include "Scene.h"

namespace example {

// Compares a frame with what rays through its pixels meet. It also fails unless each renderer hides part of the other.
cResult CheckFrame(const sImage& image, int frame);

} // namespace example
