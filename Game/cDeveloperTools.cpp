#include "cDeveloperTools.h"

#include <Dihedral/Engine/Log.h>
#include <Dihedral/Graphics/ImGui/DebugWindow.h>

namespace mygame {

using namespace dihedral;

namespace {

void CaptureToNewFile() {
    std::filesystem::path path;
    std::error_code ignored;
    for (int number = 1; path.empty() || exists(path, ignored); ++number)
        path = Concat("MyGame", number, ".rdc");
    const cResult result = Graphics::CaptureNextFrame(path);
    Log(eLogLevel::Warning, result ? Concat("capturing ", path) : result.Message());
}

} // namespace

cResult cDeveloperTools::Update(const cWindow& window) {
    if (window.Input().WasPressed(eKey::F1))
        m_showsOverlay = !m_showsOverlay;
    if (window.Input().WasPressed(eKey::F9))
        CaptureToNewFile();
    Graphics::SetGpuTiming(m_showsOverlay);
    if (!m_showsOverlay && Graphics::HotReloadErrors().empty())
        return {};

    if (!std::exchange(m_hasGui, true))
        DIHEDRAL_TRY(m_gui.Initialize(window));
    DIHEDRAL_TRY(m_gui.BeginFrame(window));
    if (m_showsOverlay)
        ShowDebugWindow();
    ShowHotReloadErrors();
    return m_gui.EndFrame();
}

} // namespace mygame
