#pragma once

#include "../Resources/cQueryState.h"
#include "cDeviceStatus.h"
#include "cMarkerStack.h"
#include "cRenderer.h"
#include "cTextureCopier.h"
#include "cWindowSet.h"

#include <Dihedral/Platform/cClock.h>

namespace dihedral::Internal {

// An sPassDescriptor, with the target's state in place of the target.
struct sPassRequest {
    std::string_view name;
    bool isForWindow = true;
    std::shared_ptr<sTargetState> target; // not checked yet
    sClear clear;
    bool keep = false;
    eDrawOrder order = eDrawOrder::Batched;
    eColorSpace colorSpace = eColorSpace::Linear;
};

// The half of the frame that acts at once: it knows the current pass and settings, and draws into that pass whatever it
// is given. It knows nothing of draws that wait.
class cPassEncoder {
public:
    cPassEncoder(iBackend& backend, cRenderer& renderer, cTextureFactory& textures, cWindowSet& windows,
                 iSectionTimer& timer, cDeviceStatus& status)
        : m_backend(backend), m_renderer(renderer), m_windows(windows), m_status(status),
          m_markers(backend, timer, status.Errors()), m_copier(backend, textures) {}

    const sDrawSettings& Settings() const { return m_settings; }
    sDrawSettings& Settings() { return m_settings; }
    // Whether anything has been done in this frame yet.
    bool HasBegun() const { return m_hasBegun || m_markers.Scopes() != 0; }
    bool DrawsInto(const sTextureState& texture, const sTextureView& view = {}) const {
        return m_pass.target && m_pass.target->DrawsInto(texture, view);
    }
    // Of the current pass and settings. It calls no graphics API.
    sRecordingView RecordingView();

    cResult SelectWindow(eWindowId window);
    // A pass that is refused begins all the same, and its draws are left out.
    cResult BeginPass(const sPassRequest& request);
    cResult EndPass();
    cResult BeginScope(std::string_view name) { return m_markers.BeginScope(name); }
    cResult EndScope();
    cResult BeginQuery(const std::shared_ptr<cQueryState>& query);
    cResult EndQuery(const cQueryState& query);
    cResult Copy(const sTextureCopy& copy);
    // `scope` tells one stretch of the game's own calls from the next. `hasBegun` stays false if there are no pixels.
    cResult BeginGameCalls(const void* scope, bool bindsTarget, bool& hasBegun);
    // Does nothing if the end of a pass has ended them already.
    void EndGameCalls(const void* scope);

    // Both report any failure, and draw nothing if the pass has no pixels.
    void Draw(const cDrawQueue& queue, std::span<const sIndirectArguments> arguments);
    void Draw(const sBatches& work, const iBuffer& objects);
    cResult Dispatch(const sMaterialVersion& material, glm::uvec3 groups, const sIndirectArguments& arguments);
    void WaitForGpu() { m_backend.WaitUntilIdle(); }

    // A frame ends with these three. The first ends and reports any pass or scope that the game has left open.
    void EndOpenPasses();
    void Present();
    void EndFrame();

private:
    struct sPass {
        bool isExplicit = false;
        bool isRefused = false;
        std::shared_ptr<sTargetState> target; // null for the window
        eDrawOrder order = eDrawOrder::Batched;
        std::uint32_t outerScopes = 0;
        eColorSpace colorSpace = eColorSpace::Linear;
    };

    // The first thing in a frame that needs a window's size or the time fixes them all.
    void BeginFrame();
    glm::uvec2 TargetSize();
    sPassView View(const sTargetState* target);
    // Null if the pass has no pixels.
    cResult OpenTarget(const sTargetState*& target);
    cResult FinishPass();
    // Ends and reports a query that the game has left counting.
    void EndOpenQuery();
    // The same for the game's own calls.
    void EndOpenGameCalls();
    // If the pass draws into a copy of a framebuffer of the game's, these bring the one or the other up to date.
    void LoadMirror() const;
    void StoreMirror() const;
    template <typename Function>
    void DrawInPass(Function draw);

    iBackend& m_backend;
    cRenderer& m_renderer;
    cWindowSet& m_windows;
    cDeviceStatus& m_status;
    cMarkerStack m_markers;
    cTextureCopier m_copier;
    std::shared_ptr<cQueryState> m_query; // the one that is counting
    const void* m_gameScope = nullptr;
    sDrawSettings m_settings;
    sPass m_pass;
    cClock m_clock;
    bool m_hasBegun = false;
    float m_frameTime = 0;
};

} // namespace dihedral::Internal
