// Shows model files: those on the command line, those dropped on the window, or else the samples.

#include "../Scenes/Scenes.h"
#include "Interface/Overlays.h"
#include "Interface/Widgets.h"
#include "Interface/cPanel.h"
#include "cMouseAndKeys.h"
#include "cPicture.h"

#include <Dihedral/Graphics/Graphics.h>

namespace mygame {
namespace {

using namespace dihedral;
using namespace viewer;

// About as many as keep a turning model fluid. A screenshot must never be of a coarse version.
std::size_t TriangleBudget(const sOptions& options) {
    return options.frames ? anyNumberOfTriangles : Graphics::Device().isSoftware ? 100'000 : 10'000'000;
}

class cViewerScene final : public iScene {
public:
    cResult Initialize(const sOptions& options) override {
        m_hasWindow = !options.headless;
        if (!m_workspace) {
            sViewerOptions viewerOptions = options.viewer;
            if (options.time)
                viewerOptions.clipTime = options.time;
            m_workspace.emplace(viewerOptions, options.frames.has_value(), TriangleBudget(options));
            m_workspace->showsPanel = options.viewer.showsPanel.value_or(m_hasWindow);
        }
        DIHEDRAL_TRY(m_workspace->Upload());
        return m_picture.Initialize();
    }

    cResult Interact(const cWindow& window, const sMoment& moment) override {
        cWorkspace& workspace = *m_workspace;
        const cInput& input = window.Input();
        if (!input.DroppedFiles().empty())
            workspace.Open(input.DroppedFiles());
        m_controls.Apply(input, PictureSize(moment), workspace);

        workspace.Play(moment.time - std::exchange(m_time, moment.time));

        const glm::vec2 size = PictureSize(moment);
        // First for the panel to show what has been loaded, and then for the picture to show what the panel changed.
        DIHEDRAL_TRY(workspace.Update(size.x / size.y));
        ApplyTheme();
        if (workspace.showsPanel) {
            m_panel.Show(workspace, size.x);
            ShowAxes(workspace, size);
        }
        if (workspace.showsPanel || m_hasWindow)
            ShowNotices(workspace, size);
        return workspace.Update(size.x / size.y);
    }

    cResult Draw(const sMoment& moment) override {
        return m_picture.Show(*m_workspace, PictureSize(moment), ImGui::IsAnyMouseDown());
    }

private:
    glm::uvec2 PictureSize(const sMoment& moment) const {
        return {moment.size.x - (m_workspace->showsPanel ? cPanel::Width(moment.size.x) : 0), moment.size.y};
    }

    std::optional<cWorkspace> m_workspace;
    cMouseAndKeys m_controls;
    cPanel m_panel;
    cPicture m_picture;
    float m_time = 0;
    bool m_hasWindow = false;
};

} // namespace

std::unique_ptr<iScene> CreateViewerScene() {
    return std::make_unique<cViewerScene>();
}

} // namespace mygame
