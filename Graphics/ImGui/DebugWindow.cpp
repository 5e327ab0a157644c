#include <Dihedral/Graphics/Graphics.h>
#include <Dihedral/Graphics/ImGui/DebugWindow.h>

#include <imgui.h>

namespace dihedral {
namespace {

void ShowRow(const char* label, double value, int decimals = 0, const char* unit = "") {
    ImGui::TextUnformatted(label);
    ImGui::SameLine(13 * ImGui::GetFontSize());
    ImGui::Text("%9.*f %s", decimals, value, unit);
}

void ShowMilliseconds(const char* label, double seconds) {
    ShowRow(label, seconds * 1000, 2, "ms");
}

void ShowMebibytes(const char* label, std::uint64_t bytes) {
    ShowRow(label, static_cast<double>(bytes) / (1 << 20), 2, "MiB");
}

void ShowDraws(const sFrameStatistics& frame) {
    ImGui::SeparatorText("Draws");
    ShowRow("Objects", static_cast<double>(frame.objects));
    ShowRow("Culled", static_cast<double>(frame.culledObjects));
    ShowRow("Batches", frame.batches);
    ShowRow("API draw calls", frame.drawCalls);
    ShowRow("Dispatches", frame.dispatches);
    if (bool isBatching = Graphics::IsBatching(); ImGui::Checkbox("Batching", &isBatching))
        Graphics::SetBatching(isBatching);

    ImGui::SeparatorText("Why batches began");
    ShowRow("Pass, view or update", frame.breaks.flush);
    ShowRow("Order matters", frame.breaks.order);
    ShowRow("Effect", frame.breaks.effect);
    ShowRow("Material", frame.breaks.material);
    ShowRow("Layout or mirroring", frame.breaks.geometry);
}

void ShowMemory(const sMemoryStatistics& memory, std::uint64_t uploadedBytes) {
    ImGui::SeparatorText("GPU memory");
    ShowMebibytes("Mesh buffers", memory.meshBuffers);
    ShowMebibytes("  in use", memory.meshBuffersInUse);
    ShowMebibytes("Textures", memory.textures);
    ShowMebibytes("Other buffers", memory.buffers);
    ShowMebibytes("Streams", memory.streams);
    ShowMebibytes("  written each frame", uploadedBytes);
}

} // namespace

void ShowDebugWindow() {
    ImGui::SetNextWindowPos({8, 8}, ImGuiCond_FirstUseEver);
    if (ImGui::Begin("Dihedral", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
        const sFrameStatistics& frame = Graphics::Statistics();
        ImGui::TextUnformatted(Concat(NameOf(Graphics::Device().api), '\n', Graphics::Device().renderer).c_str());
        ImGui::SeparatorText("CPU time");
        ShowMilliseconds("Frame", 1 / ImGui::GetIO().Framerate);
        ShowMilliseconds("  of which batching", frame.batchingSeconds);
        ImGui::SeparatorText("GPU time");
        for (const sPassTime& pass : Graphics::PassTimes())
            ShowMilliseconds(pass.name.c_str(), pass.seconds);
        ShowDraws(frame);
        ShowMemory(Graphics::Memory(), frame.uploadedBytes);
    }
    ImGui::End();
}

void ShowHotReloadErrors() {
    const std::string errors = Graphics::HotReloadErrors();
    if (errors.empty())
        return;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({0, screen.y}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({screen.x, 0});
    if (ImGui::Begin("Not reloaded", nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoFocusOnAppearing)) {
        ImGui::PushStyleColor(ImGuiCol_Text, {1, 0.5f, 0.45f, 1});
        ImGui::TextWrapped("%s", errors.c_str());
        ImGui::PopStyleColor();
    }
    ImGui::End();
}

} // namespace dihedral
