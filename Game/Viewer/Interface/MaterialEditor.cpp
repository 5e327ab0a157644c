#include "MaterialEditor.h"

#include "Widgets.h"

#include <algorithm>

namespace mygame::viewer {
namespace {

void ChooseSurface(const std::vector<sSurface>& surfaces, std::size_t& submesh) {
    const auto nameOf = [&](std::size_t i) {
        return surfaces[i].material.name.empty() ? "(no name)" : surfaces[i].material.name;
    };
    Label("Part");
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImDrawList& panel = *ImGui::GetWindowDrawList();
    const float width = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight();
    if (ImGui::BeginCombo("##part", nullptr)) {
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(surfaces.size()));
        while (clipper.Step()) {
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
                ImGui::PushID(i);
                if (NameRow(nameOf(i), static_cast<std::size_t>(i) == submesh)) {
                    submesh = i;
                    ImGui::CloseCurrentPopup();
                }
                ImGui::PopID();
            }
        }
        ImGui::EndCombo();
    }
    DrawName(panel, nameOf(submesh), corner, width);
}

bool EditSurface(sSurface& surface) {
    dihedral::sMaterialData& material = surface.material;
    bool hasChanged = LinearColor("Colour", material.diffuse);
    hasChanged |= Slider("Opacity", material.opacity, 0, 1);

    ImGui::BeginDisabled(surface.isGlass);
    float highlight = std::max({material.specular.r, material.specular.g, material.specular.b});
    float gloss = std::max(material.shininess, 1.0f);
    const bool hasNewHighlight = Slider("Highlight", highlight, 0, 1);
    const bool hasNewGloss = Slider("Gloss", gloss, 1, 1000, "%.0f", ImGuiSliderFlags_Logarithmic);
    ImGui::EndDisabled();
    if (hasNewHighlight)
        material.specular = glm::vec3(highlight);
    if (hasNewHighlight || hasNewGloss)
        material.shininess = gloss;

    Label("");
    const bool hasNewKind = ImGui::Checkbox("Reflects like glass", &surface.isGlass);
    if (hasNewKind && surface.isGlass && material.opacity >= 1)
        material.opacity = 0.1f;
    return hasChanged || hasNewHighlight || hasNewGloss || hasNewKind;
}

} // namespace

void ShowMaterialEditor(cWorkspace& workspace, std::size_t& submesh) {
    Label("Reset to");
    if (const int finish = ButtonRow(std::array{"File", "Clay", "Glass"}); finish >= 0)
        workspace.Edit(workspace.selected).SetFinish(static_cast<eFinish>(finish));

    if (workspace.Models()[workspace.selected].ShowsScene())
        return;
    const std::vector<sSurface>& surfaces = workspace.Models()[workspace.selected].Surfaces();
    if (submesh >= surfaces.size())
        submesh = 0;
    if (surfaces.size() > 1)
        ChooseSurface(surfaces, submesh);
    if (sSurface surface = surfaces[submesh]; EditSurface(surface))
        workspace.Edit(workspace.selected).SetSurface(submesh, surface);
}

} // namespace mygame::viewer
