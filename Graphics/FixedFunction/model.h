#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace engine {

/// An OBJ model for programs that own their OpenGL context. It needs neither Dihedral's start-up nor a GL loader.
/// It holds no OpenGL object, so it may be loaded before any context exists, copied, drawn in several contexts
/// and destroyed after them.
class Model { // NOLINT(readability-identifier-naming): programs written for it use this name.
public:
    Model() = default;
    /// Calls Load.
    Model(const std::string& filepath);

    /// Replaces what was loaded with the `v` and `f` lines of a file, whose path is UTF-8. On an error it prints
    /// the cause and leaves the model empty.
    void Load(const std::string& filepath);

    /// Draws in orange, with the caller's fixed-function matrices and its depth, cull and blend state, and leaves
    /// all state as it was. It needs a compatibility context, such as GLFW's default, and does nothing with none.
    void Draw() const;

private:
    std::vector<float> m_coordinates;
    std::vector<std::uint32_t> m_indices;
};

} // namespace engine
