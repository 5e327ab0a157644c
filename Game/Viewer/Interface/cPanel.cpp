#include "cPanel.h"

#include "../../WithCommas.h"
#include "MaterialEditor.h"
#include "SceneControls.h"
#include "Widgets.h"

#include <algorithm>

namespace mygame::viewer {

using namespace dihedral;

namespace {

bool Section(const char* name, bool startsOpen = true) {
    ImGui::Spacing();
    return ImGui::CollapsingHeader(name, startsOpen ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

// Returns whether the model is to be closed.
bool ShowModelRow(cWorkspace& workspace, std::size_t index) {
    const cViewedModel& model = workspace.Models()[index];
    const sPreparedModel& prepared = model.Prepared();
    ImGui::PushID(static_cast<int>(index));
    if (bool isShown = model.isShown; ImGui::Checkbox("##shown", &isShown))
        workspace.SetShown(index, isShown);
    ImGui::SameLine();
    if (NameRow(prepared.name, index == workspace.selected, -ImGui::GetFrameHeightWithSpacing()))
        workspace.selected = index;
    Tip(prepared.path.empty() ? "A sample" : ToUtf8(prepared.path));
    ImGui::SameLine(0, ImGui::GetStyle().ItemSpacing.y);
    const bool isClosed = ImGui::Button("x", {ImGui::GetFrameHeight(), 0});
    Tip("Close (Delete)");
    ImGui::PopID();
    return isClosed;
}

void ShowFacts(const sPreparedModel& model) {
    const glm::dvec3 size = glm::dvec3(model.extent.halfSize) * (2 * model.extent.radius);
    const glm::dvec3& centre = model.extent.centre;
    const std::size_t triangles = model.data.mesh.indices.size() / 3;
    DimText(Concat(WithCommas(triangles), triangles == 1 ? " triangle" : " triangles"));
    ImGui::TextDisabled("Size   %.4g x %.4g x %.4g", size.x, size.y, size.z);
    ImGui::TextDisabled("Centre %.4g, %.4g, %.4g", centre.x, centre.y, centre.z);
    if (const std::size_t mended = model.repairs.reversed + model.repairs.replaced; mended > 0) {
        DimText(Concat("Normals mended at ", WithCommas(mended), mended == 1 ? " corner" : " corners"));
        Tip("They point behind or along their faces. \"Normals\" shows them as the file has them.");
    }
}

void ShowViewControls(cWorkspace& workspace) {
    sViewSettings& settings = workspace.settings;
    Label("Look from");
    if (const int side = ButtonRow(std::array{"Front", "Side", "Top", "Home"}); side >= 0)
        workspace.Frame(std::array{frontAngles, sideAngles, topAngles, usualAngles}[side]);
    Choose("Lens", settings.isOrthographic, std::array{"Perspective", "Orthographic"});
    Choose("Up axis", settings.up, upAxisNames);
    Choose("Style", settings.style, std::array{"Solid", "Edges", "Wireframe"});
    if (workspace.Models().size() > 1)
        Choose("Layout", settings.layout, std::array{"Auto", "In place", "Row"});
    ImGui::Checkbox("Normals", &settings.showsNormals);
    ImGui::SameLine();
    ImGui::Checkbox("Back faces", &settings.showsBackFaces);
    ImGui::SameLine();
    ImGui::Checkbox("Floor", &settings.showsFloor);
    if (settings.showsNormals)
        Slider("Length", settings.normalLength, 0.1f, 5, "%.2f", ImGuiSliderFlags_Logarithmic);
}

void ShowLightControls(sViewSettings& settings) {
    Slider("Sideways", settings.lightAngles.x, -widestAngles.x, widestAngles.x, "%.0f°");
    Slider("Height", settings.lightAngles.y, -widestAngles.y, widestAngles.y, "%.0f°");
    Slider("Strength", settings.lightStrength, 0, 3);
    LinearColor("Tint", settings.lightColor);
    Slider("Ambient", settings.ambient, 0, 1);
    Slider("Backdrop", settings.backdrop, 0, 1);
    if (settings.environment.empty())
        return DimText("Drop an .hdr file to replace the studio.");
    ImGui::Checkbox("Show the environment", &settings.showsEnvironment);
    ImGui::SameLine();
    if (ImGui::Button("Studio"))
        settings.environment.clear();
}

void ShowKeyHelp() {
    constexpr std::array<std::array<const char*, 2>, 16> help{{{"Drag", "Orbit; or the arrow keys"},
                                                               {"Right drag", "Pan; or Shift and drag"},
                                                               {"Wheel", "Zoom; or + and -"},
                                                               {"Ctrl drag", "Move the light"},
                                                               {"F", "Frame; or a double click"},
                                                               {"1 2 3 Home", "Front, side, top, home"},
                                                               {"O", "Orthographic"},
                                                               {"U", "Up axis"},
                                                               {"W", "Edges, wireframe"},
                                                               {"L", "Layout"},
                                                               {"N", "Normals"},
                                                               {"B", "Back faces"},
                                                               {"G", "Floor"},
                                                               {"H", "This panel"},
                                                               {"F5", "Read the files again"},
                                                               {"Delete", "Close the model"}}};
    for (const auto& [keys, effect] : help) {
        ImGui::TextDisabled("%s", keys);
        ImGui::SameLine(Em(7));
        ImGui::TextUnformatted(effect);
    }
}

// Windows Explorer's "Copy as path" adds quotes.
std::filesystem::path PathFromTyped(std::string_view text) {
    if (text.size() > 2 && text.front() == '"' && text.back() == '"')
        text = text.substr(1, text.size() - 2);
    return PathFromUtf8(text);
}

} // namespace

std::uint32_t cPanel::Width(std::uint32_t windowWidth) {
    return std::min(static_cast<std::uint32_t>(Em(24)), windowWidth / 2);
}

void cPanel::Show(cWorkspace& workspace, float left) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({left, 0});
    ImGui::SetNextWindowSize({window.x - left, window.y});
    if (ImGui::Begin("Viewer", nullptr, fixedWindow | ImGuiWindowFlags_NoBringToFrontOnFocus)) {
        if (Section("Models"))
            ShowModels(workspace);
        const cViewedModel* model = workspace.Models().empty() ? nullptr : &workspace.Models()[workspace.selected];
        if (model != nullptr && !model->Pose().Rig().Data().clips.empty() && Section("Clips"))
            ShowClips(workspace);
        if (model != nullptr && model->Prepared().scene && Section("Nodes"))
            ShowNodeTree(workspace);
        if (Section("View"))
            ShowViewControls(workspace);
        if (model != nullptr && Section("Material"))
            ShowMaterialEditor(workspace, m_submesh);
        if (Section("Light", false))
            ShowLightControls(workspace.settings);
        if (Section("Mouse and keys", false))
            ShowKeyHelp();
    }
    ImGui::End();
}

void cPanel::ShowModels(cWorkspace& workspace) {
    const bool isEmpty = workspace.Models().empty();
    ImGui::SetNextItemWidth(-Em(6));
    if (ImGui::InputTextWithHint("##path", "Drop files, or type a path", m_typedPath.data(), m_typedPath.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) &&
        m_typedPath[0] != '\0')
        workspace.Open(std::array{PathFromTyped(m_typedPath.data())});
    ImGui::SameLine();
    if (ImGui::Button(isEmpty ? "Samples" : "Close all", {-FLT_MIN, 0}))
        isEmpty ? workspace.OpenSamples() : workspace.CloseAll();

    for (std::size_t i = 0; i < workspace.Models().size(); ++i) {
        if (ShowModelRow(workspace, i))
            workspace.Close(i);
    }
    if (!workspace.Models().empty())
        ShowFacts(workspace.Models()[workspace.selected].Prepared());
}

} // namespace mygame::viewer
