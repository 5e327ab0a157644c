#include "SceneControls.h"

#include "Widgets.h"

#include <algorithm>
#include <functional>

namespace mygame::viewer {

using namespace dihedral;

namespace {

// A scrolling list, of which only the rows in view are built.
void ShowRows(const char* name, std::size_t count, const std::function<void(std::uint32_t)>& showRow) {
    const float height = ImGui::GetFrameHeightWithSpacing() * static_cast<float>(std::min<std::size_t>(count, 6));
    if (count != 0 && ImGui::BeginChild(name, {0, height})) {
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(count));
        while (clipper.Step()) {
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
                ImGui::PushID(i);
                showRow(i);
                ImGui::PopID();
            }
        }
    }
    if (count != 0)
        ImGui::EndChild();
}

std::string NameOrNumber(const std::string& name, std::uint32_t number) {
    return name.empty() ? Concat('(', number, ')') : name;
}

} // namespace

void ShowClips(cWorkspace& workspace) {
    const std::vector<sClip>& clips = workspace.Models()[workspace.selected].Pose().Rig().Data().clips;
    const sPlayback before = workspace.Models()[workspace.selected].playback;
    sPlayback playback = before;
    ShowRows("clips", clips.size() + 1, [&](std::uint32_t row) {
        const std::uint32_t clip = row == 0 ? noIndex : row - 1;
        if (NameRow(row == 0 ? "At rest" : NameOrNumber(clips[clip].name, clip), clip == playback.clip))
            playback = {clip, 0, true};
    });
    if (playback.clip != noIndex) {
        if (Slider("Time", playback.seconds, 0, clips[playback.clip].duration, "%.2f s"))
            playback.isPlaying = false;
        Label("");
        ImGui::Checkbox("Play", &playback.isPlaying);
    }
    if (playback != before)
        workspace.Edit(workspace.selected).playback = playback;
}

void ShowNodeTree(cWorkspace& workspace) {
    constexpr int deepestIndent = 14;
    const cPose& pose = workspace.Models()[workspace.selected].Pose();
    const std::vector<sNode>& nodes = pose.Rig().Data().nodes;
    ShowRows("nodes", nodes.size(), [&](std::uint32_t node) {
        int depth = 0;
        for (std::uint32_t above = nodes[node].parent; above != noIndex && depth < deepestIndent;
             above = nodes[above].parent)
            ++depth;
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + Em(0.6f * static_cast<float>(depth)));
        if (bool isShown = pose.IsShown(node); ImGui::Checkbox("##shown", &isShown))
            workspace.Edit(workspace.selected).SetNodeHidden(node, !isShown);
        ImGui::SameLine();
        (nodes[node].primitives.count != 0 ? PlainText : DimText)(NameOrNumber(nodes[node].name, node));
    });
}

} // namespace mygame::viewer
