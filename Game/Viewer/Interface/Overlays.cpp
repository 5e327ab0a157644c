#include "Overlays.h"

#include "../../WithCommas.h"
#include "Widgets.h"

#include <algorithm>

namespace mygame::viewer {
namespace {

void ShowDropHint(glm::vec2 pictureSize) {
    const char* hint = "Drop glTF, .obj, .3vn or .mesh files here";
    const ImVec2 size = ImGui::CalcTextSize(hint);
    ImGui::GetBackgroundDrawList()->AddText({(pictureSize.x - size.x) / 2, pictureSize.y / 4},
                                            ImGui::GetColorU32(ImGuiCol_Text), hint);
}

void ShowMessage(const sMessage& message) {
    ImGui::PushStyleColor(ImGuiCol_Text, message.isError ? IM_COL32(255, 110, 100, 255) : IM_COL32(245, 195, 80, 255));
    PlainText(dihedral::Concat(message.isError ? "Error: " : "Warning: ", message.text));
    ImGui::PopStyleColor();
}

} // namespace

void ShowAxes(const cWorkspace& workspace, glm::vec2 pictureSize) {
    constexpr std::array colors{IM_COL32(235, 100, 95, 255), IM_COL32(130, 205, 95, 255), IM_COL32(95, 155, 245, 255)};
    constexpr std::array names{"X", "Y", "Z"};
    const glm::mat3 axes = glm::transpose(workspace.Orbit().Axes()) * TurnUpright(workspace.settings.up);
    std::array farthestFirst{0, 1, 2};
    std::stable_sort(farthestFirst.begin(), farthestFirst.end(), [&](int a, int b) { return axes[a].z < axes[b].z; });

    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const ImVec2 centre(pictureSize.x - Em(4), Em(4));
    for (const int axis : farthestFirst) {
        const ImVec2 tip(std::round(centre.x + Em(2.4f) * axes[axis].x),
                         std::round(centre.y - Em(2.4f) * axes[axis].y));
        const ImVec2 letter = ImGui::CalcTextSize(names[axis]);
        list.AddLine(centre, tip, colors[axis], Em(0.15f));
        list.AddCircleFilled(tip, Em(0.6f), colors[axis]);
        list.AddText({tip.x - letter.x / 2 + 1, tip.y - letter.y / 2}, IM_COL32_BLACK, names[axis]);
    }
}

void ShowNotices(cWorkspace& workspace, glm::vec2 pictureSize) {
    const cLoader& loader = workspace.Loader();
    const std::vector<sMessage> messages = workspace.messages.Latest();
    if (workspace.Models().empty() && !loader.IsBusy())
        ShowDropHint(pictureSize);
    if (messages.empty() && !loader.IsBusy())
        return;

    const float margin = Em(0.8f);
    ImGui::SetNextWindowPos({margin, pictureSize.y - margin}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({std::max(pictureSize.x - 2 * margin, 1.0f), 0});
    ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, pictureSize.y / 2});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, Em(0.4f));
    if (ImGui::Begin("Notices", nullptr, fixedWindow)) {
        ImGui::PushTextWrapPos();
        std::for_each(messages.begin(), messages.end(), ShowMessage);
        if (const std::size_t omitted = workspace.messages.Omitted(); omitted > 0)
            DimText(dihedral::Concat("and ", WithCommas(omitted), " more in the log"));
        if (loader.IsBusy()) {
            PlainText("Reading " + loader.Name());
            ImGui::ProgressBar(loader.Progress(), {-FLT_MIN, Em(0.4f)}, "");
        }
        ImGui::PopTextWrapPos();
        if (!messages.empty() && ImGui::Button("Dismiss"))
            workspace.messages.Clear();
    }
    ImGui::End();
    ImGui::PopStyleVar();
}

} // namespace mygame::viewer
