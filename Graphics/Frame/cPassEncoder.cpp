#include "cPassEncoder.h"

#include "../Backend/Scopes.h"

namespace dihedral::Internal {

cResult cPassEncoder::SelectWindow(eWindowId window) {
    if (m_pass.isExplicit)
        return cResult::Failure(Checks::unbalanced, "a pass has begun, and has no EndPass yet");
    EndOpenGameCalls();
    m_settings.viewport = m_settings.scissor = std::nullopt;
    return m_windows.Select(window);
}

cResult cPassEncoder::BeginPass(const sPassRequest& request) {
    EndOpenGameCalls();
    EndOpenQuery();
    const bool isNested = m_pass.isExplicit;
    if (isNested)
        m_status.Errors().Report(FinishPass());
    m_pass = {.isExplicit = true, .isRefused = true, .order = request.order, .outerScopes = m_markers.Scopes()};
    m_settings.viewport = m_settings.scissor = std::nullopt;
    m_markers.BeginSection(request.name);

    DIHEDRAL_TRY(CheckClear(request.clear.color, request.clear.depth));
    if (request.colorSpace > eColorSpace::Display)
        return cResult::Failure(Checks::renderState, "the colour space is neither Linear nor Display");
    m_pass.colorSpace = request.colorSpace;
    sClear clear = request.clear;
    if (!request.isForWindow) {
        DIHEDRAL_TRY(CheckUsable(request.target.get(), "render target"));
        if (request.target->isDepthReadOnly && (clear.depth || clear.stencil))
            return cResult::Failure(Checks::clearValue, "the depth and stencil of ", request.target->Label(),
                                    " are read-only, so cannot be cleared");
        DIHEDRAL_TRY(request.target->CheckColorSpace(request.colorSpace));
        if (request.keep && !clear.color && !m_status.IsLost())
            DIHEDRAL_TRY(request.target->LoadSamples(m_backend));
        m_pass.target = request.target;
        LoadMirror();
        if (!request.keep)
            clear = request.target->WithInitialContents(clear);
        if (request.target->isDepthReadOnly)
            clear = {clear.color};
    }
    m_pass.isRefused = false;
    const sTargetState* target = nullptr;
    DIHEDRAL_TRY(OpenTarget(target));
    if (target != nullptr && clear != sClear{})
        ClearTarget(m_backend, target->Native(m_pass.colorSpace), clear);
    return isNested ? cResult::Failure(Checks::unbalanced, "the pass before this one has no EndPass") : cResult{};
}

cResult cPassEncoder::EndPass() {
    return m_pass.isExplicit ? FinishPass() : cResult::Failure(Checks::unbalanced, "no pass has begun");
}

cResult cPassEncoder::FinishPass() {
    EndOpenGameCalls();
    StoreMirror();
    EndOpenQuery();
    const sPass pass = std::exchange(m_pass, {});
    m_settings.viewport = m_settings.scissor = std::nullopt;
    cResult scopes = m_markers.EndScopesAbove(pass.outerScopes);
    if (pass.target)
        pass.target->Resolve(m_backend);
    if (pass.target && pass.target->depth && pass.target->depthSamples && !m_status.IsLost())
        m_status.Errors().Attempt([&] { return m_copier.ResolveDepth(*pass.target); });
    if (pass.isExplicit)
        m_markers.EndSection();
    return scopes;
}

cResult cPassEncoder::EndScope() {
    if (m_markers.Scopes() == m_pass.outerScopes)
        return cResult::Failure(Checks::unbalanced, "no scope has begun in this ",
                                m_pass.isExplicit ? "pass" : "frame");
    m_markers.EndScope();
    return {};
}

cResult cPassEncoder::BeginQuery(const std::shared_ptr<cQueryState>& query) {
    if (m_query)
        return cResult::Failure(Checks::unbalanced, query->Label(), " cannot begin while ", m_query->Label(),
                                " counts");
    DIHEDRAL_TRY(query->Begin(m_backend));
    m_query = query;
    return {};
}

cResult cPassEncoder::EndQuery(const cQueryState& query) {
    if (m_query.get() != &query)
        return cResult::Failure(Checks::unbalanced, query.Label(), " has not begun in this pass");
    std::exchange(m_query, nullptr)->End();
    return {};
}

void cPassEncoder::EndOpenQuery() {
    if (const std::shared_ptr<cQueryState> query = std::exchange(m_query, nullptr)) {
        query->End();
        m_status.Errors().Attempt([&] {
            return cResult::Failure(Checks::unbalanced, query->Label(), " must end in the pass in which it began");
        });
    }
}

cResult cPassEncoder::Copy(const sTextureCopy& copy) {
    if (m_query)
        return cResult::Failure(Checks::unbalanced, "textures cannot be copied while ", m_query->Label(), " counts");
    for (const auto& [texture, region] : {std::pair(copy.source, copy.from), std::pair(copy.destination, copy.to)}) {
        if (DrawsInto(*texture, {region.mip, 1, region.layer, 1}))
            return cResult::Failure(Checks::targetInUse, texture->Label(),
                                    ": copy it after the pass that draws into it has ended");
    }
    return m_copier.Copy(copy);
}

template <typename Function>
void cPassEncoder::DrawInPass(Function draw) {
    if (!m_pass.isExplicit)
        m_markers.BeginSection(windowSectionName);
    if (m_gameScope != nullptr)
        LoadMirror();
    m_status.Errors().Attempt([&]() -> cResult {
        const sTargetState* target = nullptr;
        DIHEDRAL_TRY(OpenTarget(target));
        const sPassView view = View(target);
        const bool hasPixels = target != nullptr && view.scissor.width != 0 && view.scissor.height != 0;
        return hasPixels && !m_status.IsLost() ? draw(view) : cResult{};
    });
    if (m_gameScope != nullptr)
        StoreMirror();
    if (!m_pass.isExplicit)
        m_markers.EndSection();
}

void cPassEncoder::Draw(const cDrawQueue& queue, std::span<const sIndirectArguments> arguments) {
    DrawInPass([&](const sPassView& view) { return m_renderer.Draw(view, queue, arguments); });
}

void cPassEncoder::Draw(const sBatches& work, const iBuffer& objects) {
    DrawInPass([&](const sPassView& view) { return m_renderer.Draw(view, work, {&objects}); });
}

cResult cPassEncoder::Dispatch(const sMaterialVersion& material, glm::uvec3 groups,
                               const sIndirectArguments& arguments) {
    m_markers.BeginSection(*material.name);
    // The section has to end, however the dispatch does.
    cResult result =
        CatchOutOfMemory([&] { return m_renderer.Dispatch(View(m_pass.target.get()), material, groups, arguments); });
    m_markers.EndSection();
    return result;
}

void cPassEncoder::EndOpenPasses() {
    cFirstError& errors = m_status.Errors();
    if (m_pass.isExplicit) {
        errors.Report(FinishPass());
        errors.Report(cResult::Failure(Checks::unbalanced, "Graphics::BeginPass without EndPass"));
    }
    errors.Report(FinishPass());
}

void cPassEncoder::Present() {
    BeginFrame();
    m_windows.Present(m_status.Errors());
}

void cPassEncoder::EndFrame() {
    m_renderer.EndFrame();
    m_copier.EndFrame();
    m_backend.EndFrame();
    m_hasBegun = false;
}

void cPassEncoder::BeginFrame() {
    if (std::exchange(m_hasBegun, true))
        return;
    m_windows.BeginFrame();
    m_frameTime = static_cast<float>(m_clock.Seconds());
}

glm::uvec2 cPassEncoder::TargetSize() {
    BeginFrame();
    const cWindowTarget* window = m_windows.Selected();
    return m_pass.target ? m_pass.target->size : window != nullptr ? window->FrameSize() : glm::uvec2(0);
}

sRecordingView cPassEncoder::RecordingView() {
    sRecordingView view = DescribeRecording(m_settings, TargetSize());
    const cWindowTarget* window = m_windows.Selected();
    const eFormat windowDepth = window != nullptr ? window->DepthFormat() : eFormat::None;
    if ((m_pass.target ? m_pass.target->formats.depth : windowDepth) != eFormat::None)
        view.order = m_pass.order;
    return view;
}

sPassView cPassEncoder::View(const sTargetState* target) {
    const glm::uvec2 size = TargetSize();
    sPassView view = DescribeView(m_settings, size, m_frameTime);
    view.target = target;
    view.order = m_pass.order;
    view.colorSpace = m_pass.colorSpace;
    return view;
}

cResult cPassEncoder::OpenTarget(const sTargetState*& target) {
    BeginFrame();
    target = m_pass.target.get();
    if (target != nullptr || m_pass.isRefused)
        return {};
    cWindowTarget* window = nullptr;
    DIHEDRAL_TRY(m_windows.NeedSelected(window));
    return window->Open(target);
}

} // namespace dihedral::Internal
