#include "Input.h"

#include <Dihedral/Graphics/ImGui/cImGui.h>
#include <Dihedral/Shaders/Interface.h>

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cstddef>

namespace dihedral {

cResult cImGui::Initialize(const cWindow& window) {
    return CatchOutOfMemory([&]() -> cResult {
        CleanUp();
        const sVertexLayout layout{{{"inPosition", eVertexFormat::Float2, offsetof(ImDrawVert, pos)},
                                    {"inImagePosition", eVertexFormat::Float2, offsetof(ImDrawVert, uv)},
                                    {"inColor", eVertexFormat::UNorm8x4, offsetof(ImDrawVert, col)}},
                                   sizeof(ImDrawVert)};
        cEffect effect;
        DIHEDRAL_TRY(effect.Initialize({.name = "Dear ImGui",
                                        .shader = Shaders::Interface,
                                        .renderState = cRenderState::Overlay(sBlend::Alpha())}));
        DIHEDRAL_TRY(m_material.Initialize(effect));
        DIHEDRAL_TRY(m_mesh.Initialize(sMeshDescriptor{.name = "Dear ImGui", .layout = &layout}));

        m_context = ImGui::CreateContext();
        ImGui::SetCurrentContext(m_context);
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.BackendPlatformName = io.BackendRendererName = "Dihedral";
        io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_HasMouseCursors;
        if (cWindow::HasClipboard())
            Internal::ConnectClipboard(m_clipboard, io);
        ImFontConfig font;
        font.SizePixels = 13 * window.ContentScale();
        io.Fonts->AddFontDefault(&font);
        ImGui::GetStyle().ScaleAllSizes(window.ContentScale());
        return {};
    });
}

void cImGui::CleanUp() {
    if (m_context != nullptr) {
        ImGui::SetCurrentContext(m_context);
        ImGui::GetIO().BackendPlatformName = ImGui::GetIO().BackendRendererName = nullptr;
        ImGui::GetIO().BackendPlatformUserData = nullptr;
        ImGui::DestroyContext(std::exchange(m_context, nullptr));
    }
    m_mesh.CleanUp();
    m_material.CleanUp();
    m_fonts.CleanUp();
}

ImTextureID cImGui::Id(const cTexture& texture) {
    return reinterpret_cast<ImTextureID>(const_cast<cTexture*>(&texture));
}

cResult cImGui::UploadFonts() {
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    ImGui::GetIO().Fonts->SetTexID(Id(m_fonts));
    const glm::uvec2 size(width, height);
    return m_fonts.Initialize({.name = "Dear ImGui fonts",
                               .width = size.x,
                               .height = size.y,
                               .pixels = {pixels, std::size_t{size.x} * size.y, 4}});
}

cResult cImGui::BeginFrame(const cWindow& window, const cGamepad* gamepad) {
    if (m_context == nullptr)
        return cResult::Failure(Checks::notInitialized, "cImGui::BeginFrame needs cImGui::Initialize first");
    ImGui::SetCurrentContext(m_context);
    ImGuiIO& io = ImGui::GetIO();
    if (!m_fonts.IsInitialized() || !io.Fonts->IsBuilt())
        DIHEDRAL_TRY(UploadFonts());
    io.DisplaySize = {static_cast<float>(window.Size().x), static_cast<float>(window.Size().y)};
    io.DeltaTime = std::max(static_cast<float>(std::exchange(m_sinceLastFrame, {}).Seconds()), 1e-6f);
    Internal::PassInput(window.Input(), io);
    // A pad that is no longer given must not stay held.
    if (std::exchange(m_hasGamepad, gamepad != nullptr) || m_hasGamepad)
        Internal::PassGamepad(gamepad, io);
    Internal::ShowCursor(window);
    ImGui::NewFrame();
    return {};
}

cResult cImGui::EndFrame() {
    if (m_context == nullptr)
        return cResult::Failure(Checks::notInitialized, "cImGui::EndFrame needs cImGui::Initialize first");
    ImGui::SetCurrentContext(m_context);
    ImGui::Render();
    const ImDrawData& frame = *ImGui::GetDrawData();
    if (frame.TotalIdxCount == 0 || frame.DisplaySize.x <= 0 || frame.DisplaySize.y <= 0)
        return {};
    Graphics::BeginPass({.name = "Dear ImGui"});
    cResult result;
    for (int i = 0; i < frame.CmdListsCount && result; ++i)
        result = CatchOutOfMemory([&] { return Draw(*frame.CmdLists[i], frame); });
    Graphics::EndPass();
    return result;
}

cResult cImGui::Draw(const ImDrawList& list, const ImDrawData& frame) {
    m_indices.clear();
    m_submeshes.clear();
    for (const ImDrawCmd& command : list.CmdBuffer) {
        m_submeshes.push_back({static_cast<std::uint32_t>(m_indices.size()), command.ElemCount});
        for (std::uint32_t i = 0; i < command.ElemCount; ++i)
            m_indices.push_back(list.IdxBuffer.Data[command.IdxOffset + i] + command.VtxOffset);
    }
    const cBytes vertices(list.VtxBuffer.Data, static_cast<std::size_t>(list.VtxBuffer.Size), sizeof(ImDrawVert));
    DIHEDRAL_TRY(m_mesh.Update(sMeshDescriptor{.vertices = vertices, .indices = m_indices, .submeshes = m_submeshes}));

    // The transform takes pixels straight to clip space, so the game's camera is left alone.
    sDraw draw{
        glm::scale(glm::translate(glm::mat4(1), {-1, 1, 0}), {2 / frame.DisplaySize.x, -2 / frame.DisplaySize.y, 1})};
    draw.submesh = 0;
    for (const ImDrawCmd& command : list.CmdBuffer) {
        if (command.UserCallback == nullptr) {
            const glm::ivec4 clip(command.ClipRect.x, command.ClipRect.y, command.ClipRect.z, command.ClipRect.w);
            const auto* texture = reinterpret_cast<const cTexture*>(command.GetTexID());
            if (texture == nullptr)
                return cResult::Failure(Checks::resourceMismatch, "an ImGui image has no texture; use cImGui::Id");
            DIHEDRAL_TRY(m_material.SetTexture("image", *texture, {.wrap = eWrap::Clamp}));
            Graphics::SetScissor(
                sRectangle{clip.x, clip.y, std::max(clip.z - clip.x, 0), std::max(clip.w - clip.y, 0)});
            m_material.Bind();
            m_mesh.Draw(draw);
        } else if (command.UserCallback != ImDrawCallback_ResetRenderState) {
            command.UserCallback(&list, &command);
        }
        ++draw.submesh;
    }
    return {};
}

} // namespace dihedral
