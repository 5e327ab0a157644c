#pragma once

#include "../sOptions.h"

#include <glm/vec2.hpp>

namespace mygame {

struct sMoment {
    float time = 0;     ///< In seconds.
    glm::uvec2 size{1}; ///< Of the window, and never 0.
};

class iScene {
public:
    iScene() = default;
    iScene(const iScene&) = delete;
    iScene& operator=(const iScene&) = delete;
    virtual ~iScene() = default;

    virtual dihedral::cResult Initialize(const sOptions& options) = 0;
    /// Records one frame, which depends on the moment and the options alone.
    virtual dihedral::cResult Draw(const sMoment& moment) = 0;
};

} // namespace mygame
