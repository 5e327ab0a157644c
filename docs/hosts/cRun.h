#pragma once

#include "Scene.h"

#include <functional>
#include <optional>

namespace example {

// The command line, `[d3d|gl] [--check] [PICTURE.png]`. With --check an example draws a few frames, resizes its window
// among them, and compares each with the scene. It saves the last as the picture.
class cRun {
public:
    // The body of main.
    static int Main(int argc, char** argv, cResult (*run)(cRun&));

    eApi Api() const { return m_api; }
    int Frame() const { return m_frame; }
    bool IsOver() const;
    // The size that the example should give its window now, if any.
    std::optional<glm::ivec2> TakeNewSize();
    // `read` gives the frame, as RGBA8Srgb with the top row first. It is called only with --check.
    cResult EndFrame(const std::function<cResult(sImage&)>& read);

private:
    cResult Parse(std::span<char*> arguments);
    glm::ivec2 WantedSize() const;

    eApi m_api = eApi::Default;
    bool m_isChecking = false;
    std::filesystem::path m_picture;
    int m_frame = 0;
    int m_checkedAtWantedSize = 0;
    glm::ivec2 m_askedSize = firstSize;
};

} // namespace example
