#include "Widgets.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/gtc/color_space.hpp>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace mygame::viewer {
namespace {

constexpr ImU32 accent = IM_COL32(52, 112, 204, 255);

std::string Legible(std::string_view text) {
    std::string legible;
    while (!text.empty()) {
        unsigned letter = 0;
        const int size = std::max(ImTextCharFromUtf8(&letter, text.data(), text.data() + text.size()), 1);
        if (letter == '\n' || ImGui::GetFont()->FindGlyphNoFallback(static_cast<ImWchar>(letter)) != nullptr) {
            legible += text.substr(0, size);
        } else {
            std::array<char, 16> code{};
            legible.append(code.data(), std::snprintf(code.data(), code.size(), "\\u%04X", letter));
        }
        text.remove_prefix(size);
    }
    return legible;
}

} // namespace

void ApplyTheme() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {Em(0.8f), Em(0.6f)};
    style.ItemSpacing = {Em(0.5f), Em(0.35f)};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = Em(0.25f);
    style.ScrollbarSize = Em(0.8f);
    style.WindowBorderSize = 0;
    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = ImColor(color);
    };
    paint(IM_COL32(222, 226, 233, 255), {ImGuiCol_Text});
    paint(IM_COL32(140, 148, 162, 255), {ImGuiCol_TextDisabled});
    paint(IM_COL32(24, 26, 31, 255), {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg});
    paint(IM_COL32(42, 46, 55, 255), {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Separator});
    paint(IM_COL32(58, 65, 79, 255), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                                      ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive});
    paint(accent, {ImGuiCol_ButtonActive, ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram});
    paint(IM_COL32(104, 164, 255, 255), {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive});
}

float Em(float count) {
    return std::round(count * ImGui::GetFontSize());
}

void PlainText(std::string_view text) {
    ImGui::TextUnformatted(Legible(text).c_str());
}

void DimText(std::string_view text) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    ImGui::PushTextWrapPos();
    PlainText(text);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void Tip(std::string_view text) {
    if (!ImGui::BeginItemTooltip())
        return;
    ImGui::PushTextWrapPos(Em(32));
    PlainText(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void DrawName(ImDrawList& list, std::string_view name, ImVec2 corner, float width) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec4 clip(corner.x, corner.y, corner.x + width - padding.x, corner.y + ImGui::GetFrameHeight());
    list.AddText(nullptr, 0, {corner.x + padding.x, corner.y + padding.y}, ImGui::GetColorU32(ImGuiCol_Text),
                 Legible(name).c_str(), nullptr, 0, &clip);
}

bool NameRow(std::string_view name, bool isSelected, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, isSelected ? accent : 0);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, isSelected ? accent : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    const bool isClicked = ImGui::Button("##name", {width != 0 ? width : -FLT_MIN, 0});
    ImGui::PopStyleColor(2);
    DrawName(*ImGui::GetWindowDrawList(), name, ImGui::GetItemRectMin(), ImGui::GetItemRectSize().x);
    return isClicked;
}

void Label(const char* name) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(Em(6.3f));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

int ButtonRow(std::span<const char* const> names, int chosen) {
    constexpr float gap = 2;
    const int count = static_cast<int>(names.size());
    int clicked = -1;
    ImGui::PushID(names[0]);
    for (int i = 0; i < count; ++i) {
        if (i > 0)
            ImGui::SameLine(0, gap);
        const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count - i) - gap;
        for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
            ImGui::PushStyleColor(part, i == chosen ? accent : ImGui::GetColorU32(part));
        if (ImGui::Button(names[i], {std::max(std::floor(width), 1.0f), 0}))
            clicked = i;
        ImGui::PopStyleColor(2);
    }
    ImGui::PopID();
    return clicked;
}

bool Slider(const char* name, float& value, float least, float most, const char* format, ImGuiSliderFlags flags) {
    Label(name);
    ImGui::PushID(name);
    const bool hasChanged = ImGui::SliderFloat("", &value, least, most, format, flags | ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopID();
    // Typing "nan" gets past the clamp.
    if (std::isnan(value))
        value = least;
    return hasChanged;
}

bool LinearColor(const char* name, glm::vec3& color) {
    Label(name);
    glm::vec3 shown = glm::convertLinearToSRGB(color, 2.4f);
    ImGui::PushID(name);
    const bool hasChanged = ImGui::ColorEdit3("", &shown.x, ImGuiColorEditFlags_NoOptions);
    ImGui::PopID();
    if (hasChanged)
        color = glm::convertSRGBToLinear(glm::clamp(shown, 0.0f, 1.0f));
    return hasChanged;
}

} // namespace mygame::viewer
