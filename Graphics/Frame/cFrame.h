#pragma once

#include "../Batching/cRecorder.h"
#include "cPassEncoder.h"

#include <Dihedral/Graphics/iDrawData.h>

namespace dihedral::Internal {

// The frame has two halves. Draws wait in the recorder, so that they can be batched, and everything else acts at once,
// through the encoder. The only way to act through the encoder sends the waiting draws first, so that the game's calls
// take effect in the order in which it made them. Resources do the same through cGuarded.
class cFrame final : public cWaitingDraws::iQueue {
public:
    cFrame(iBackend& backend, const sDrawSources& sources, cTextureFactory& textures, cWindowSet& windows,
           iSectionTimer& timer, cDeviceStatus& status, bool marksBatches)
        : m_errors(status.Errors()), m_recorder(sources.meshes, sources.materials),
          m_renderer(backend, sources, status.Errors(), m_statistics, marksBatches),
          m_encoder(backend, m_renderer, textures, windows, timer, status) {}

    DIHEDRAL_ALWAYS_INLINE bool TryRecord(const sBinding& binding, const sMeshHandle& mesh, const glm::mat4& transform,
                                          const glm::vec4& color) {
        return m_recorder.TryRecord(binding, mesh, transform, color);
    }
    bool IsInOrder(eDrawTurn turn) const { return m_recorder.IsInOrder(turn); }
    // It has the current view.
    cRecorder& Recorder();

    const cPassEncoder& Encoder() const { return m_encoder; }
    cPassEncoder& Act() {
        SendWaitingDraws();
        return m_encoder;
    }
    // For what changes nothing that a draw can see, so that transparent parts can go on waiting for the solid draws.
    cPassEncoder& ActAmongSolids() {
        SendQueue();
        return m_encoder;
    }
    // A value that is set already does not end the batches.
    template <typename T>
    void Set(T sDrawSettings::*setting, const T& value) {
        if (Encoder().Settings().*setting != value)
            Act().Settings().*setting = value;
    }

    void AddDrawData(const std::shared_ptr<Extension::iDrawData>& data) { m_drawData.push_back(data); }

    bool HasWaitingDraws() const override { return !m_recorder.IsEmpty(); }
    void SendWaitingDraws() override;
    // Drops the waiting draws, and ends what is open.
    void Abandon();
    void EndFrame();

    sFrameStatistics& Statistics() { return m_statistics; }
    const sFrameStatistics& LastStatistics() const { return m_lastStatistics; }
    std::uint64_t StreamBytes() const { return m_renderer.StreamBytes(); }

private:
    void SendQueue();
    void UploadDrawData();

    cFirstError& m_errors;
    cRecorder m_recorder;
    sFrameStatistics m_statistics;
    sFrameStatistics m_lastStatistics;
    cPeakWatch m_peak;
    cRenderer m_renderer;
    cPassEncoder m_encoder;
    std::vector<std::shared_ptr<Extension::iDrawData>> m_drawData;
    bool m_isUploading = false; // what changes meanwhile is meant for the waiting draws
};

} // namespace dihedral::Internal
