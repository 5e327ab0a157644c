#include "cRun.h"

#include "Check.h"

namespace example {
namespace {

constexpr std::array<glm::ivec2, 3> checkedSizes{{firstSize, {400, 301}, {240, 180}}};
constexpr int framesAtEachSize = 2;
constexpr int framesToCheck = framesAtEachSize * static_cast<int>(checkedSizes.size());
// The system takes a few frames over a resize, and those are checked too.
constexpr int mostFrames = 200;

} // namespace

int cRun::Main(int argc, char** argv, cResult (*run)(cRun&)) {
    cRun options;
    cResult result = options.Parse({argv + 1, argv + argc});
    if (result)
        result = run(options);
    if (result && options.m_isChecking && !options.IsOver())
        result = cResult::Failure(eResult::InvalidState, "the window closed before the last frame");
    if (!result)
        Log(eLogLevel::Error, result.Message());
    return result ? 0 : 1;
}

cResult cRun::Parse(std::span<char*> arguments) {
    for (const std::string_view argument : arguments) {
        if (argument == "d3d" || argument == "gl")
            m_api = argument == "d3d" ? eApi::Direct3D11 : eApi::OpenGL;
        else if (argument == "--check")
            m_isChecking = true;
        else if (argument.ends_with(".png"))
            m_picture = argument;
        else
            return cResult::Failure(eResult::InvalidArgument, "the arguments are [d3d|gl] [--check] [PICTURE.png]");
    }
    return {};
}

bool cRun::IsOver() const {
    return m_checkedAtWantedSize == framesToCheck;
}

glm::ivec2 cRun::WantedSize() const {
    return checkedSizes[m_checkedAtWantedSize / framesAtEachSize];
}

std::optional<glm::ivec2> cRun::TakeNewSize() {
    if (std::exchange(m_askedSize, WantedSize()) == WantedSize())
        return std::nullopt;
    return m_askedSize;
}

cResult cRun::EndFrame(const std::function<cResult(sImage&)>& read) {
    const int frame = m_frame++;
    if (!m_isChecking)
        return {};
    sImage image;
    DIHEDRAL_TRY(read(image));
    if (!m_picture.empty())
        DIHEDRAL_TRY(WritePng(m_picture, image));
    DIHEDRAL_TRY(CheckFrame(image, frame).Within("frame ", frame));
    if (glm::ivec2(image.shape.width, image.shape.height) == WantedSize())
        ++m_checkedAtWantedSize;
    return frame < mostFrames ? cResult{} : cResult::Failure(eResult::InvalidState, "the window keeps its old size");
}

} // namespace example
