#include "cGame.h"

#include "PrintLine.h"

#include <Dihedral/Engine/Log.h>

#include <thread>

namespace mygame {

using namespace dihedral;

namespace {

// A frame that itself resets the GPU would do so for ever.
constexpr int mostLossesInARow = 3;

void Nap() {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
}

} // namespace

cResult cGame::Run() {
    DIHEDRAL_TRY(m_window.Initialize(
        {.title = "MyGame", .width = m_options.width, .height = m_options.height, .headless = m_options.headless}));
    DIHEDRAL_TRY(RecoverFrom(OpenScene()));

    // Poll does not return while the window is dragged, and calls this instead. A failure waits for the loop.
    cResult draggedFrames;
    const std::function<void()> showDraggedFrame = [&] {
        if (draggedFrames && WantsFrames())
            draggedFrames = ShowFrame();
    };
    for (m_clock = {}; WantsFrames() && m_window.Poll(showDraggedFrame);) {
        DIHEDRAL_TRY(RecoverFrom(std::exchange(draggedFrames, {})));
        HandleKeys();
        DIHEDRAL_TRY(RecoverFrom(OpenViewerForDrop()));
        if (WantsFrames())
            DIHEDRAL_TRY(RecoverFrom(ShowFrame()));
    }
    return ReportLastFrame();
}

cResult cGame::OpenScene() {
    m_entry = FindScene(m_options.scene);
    if (!m_options.model.empty() && !m_entry->usesModel)
        Log(eLogLevel::Warning, Concat("the scene ", m_entry->name, " does not use --model"));
    if (m_options.objects && !m_entry->usesObjects)
        Log(eLogLevel::Warning, Concat("the scene ", m_entry->name, " does not use --objects"));
    // The viewer shows the log from when it is made, and what Graphics says as it starts is not about the files.
    m_scene.reset();
    const cResult started = StartGraphics();
    m_scene = m_entry->create();
    DIHEDRAL_TRY(started);
    return m_scene->Initialize(m_options);
}

cResult cGame::StartGraphics() {
    m_gui.reset();
    Graphics::CleanUp();
    DIHEDRAL_TRY(Graphics::Initialize(m_window, {.api = m_options.api,
                                                 .samples = m_entry->samples,
                                                 .adapter = m_options.adapter,
                                                 .frameLatency = m_options.frameLatency}));
    const sDeviceInfo& device = Graphics::Device();
    PrintLine(Concat(NameOf(device.api), " on ", device.renderer));
    m_title.SetName(Concat("MyGame - ", m_entry->name, " - ", NameOf(device.api)));
    if (!m_options.frames)
        Graphics::SetHotReload(true);
    return {};
}

cResult cGame::RecoverFrom(cResult result) {
    while (result.Code() == eResult::DeviceLost) {
        if (++m_lossesSinceLastFrame > mostLossesInARow)
            return result.Within("giving up after ", mostLossesInARow, " new devices");
        Log(eLogLevel::Warning, Concat(result.Message(), "; starting again"));
        result = StartGraphics();
        if (result)
            result = m_scene->Initialize(m_options);
    }
    return result;
}

// The viewer takes the files from the input itself.
cResult cGame::OpenViewerForDrop() {
    if (m_window.Input().DroppedFiles().empty() || m_options.scene == "viewer")
        return {};
    m_options.scene = "viewer";
    m_options.model.clear();
    m_options.objects.reset();
    m_window.SetCursorCaptured(false);
    return OpenScene();
}

void cGame::HandleKeys() {
    const cInput& input = m_window.Input();
    const bool isTyping = m_gui && m_entry->isInteractive && ImGui::GetIO().WantTextInput;
    if (input.WasPressed(eKey::Escape) && !isTyping)
        m_window.Close();
    if (input.WasPressed(eKey::F11))
        m_window.SetFullScreen(!m_window.IsFullScreen());
    m_tools.HandleKeys(input);
}

cResult cGame::ShowFrame() {
    const sMoment moment{m_options.time.value_or(static_cast<float>(m_clock.Seconds())), m_window.Size()};
    if (moment.size.x == 0 || moment.size.y == 0) {
        // Nothing waits for the display while the window is minimised.
        Nap();
        return {};
    }
    if (!m_options.capture.empty() && m_frames + 1 == m_options.frames)
        DIHEDRAL_TRY(Graphics::CaptureNextFrame(m_options.capture));
    const bool hasWindows = m_entry->isInteractive || m_tools.HasWindows();
    if (hasWindows) {
        if (!m_gui)
            DIHEDRAL_TRY(m_gui.emplace().Initialize(m_window));
        DIHEDRAL_TRY(m_gui->BeginFrame(m_window));
    }
    if (m_entry->isInteractive)
        DIHEDRAL_TRY(m_scene->Interact(m_window, moment));

    Graphics::SubmitTime(moment.time);
    DIHEDRAL_TRY(m_scene->Draw(moment));
    if (hasWindows) {
        m_tools.ShowWindows();
        DIHEDRAL_TRY(m_gui->EndFrame());
    }
    DIHEDRAL_TRY(Graphics::RenderFrame());

    m_title.CountFrame(m_window);
    ++m_frames;
    m_lossesSinceLastFrame = 0;
    return {};
}

cResult cGame::ReportLastFrame() const {
    if (!m_options.screenshot.empty()) {
        sImage picture;
        DIHEDRAL_TRY(Graphics::ReadFrame(picture));
        DIHEDRAL_TRY(WritePng(m_options.screenshot, picture));
    }
    if (m_options.frames) {
        const sFrameStatistics& last = Graphics::Statistics();
        PrintLine(Concat("Last frame: ", last.objects, last.objects == 1 ? " object in " : " objects in ",
                         last.drawCalls, last.drawCalls == 1 ? " draw call, " : " draw calls, ", last.culledObjects,
                         " culled"));
    }
    return {};
}

} // namespace mygame
