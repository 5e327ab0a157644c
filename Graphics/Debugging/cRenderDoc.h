#pragma once

#include <Dihedral/Engine/cResult.h>

#include <filesystem>
#include <optional>

namespace dihedral::Internal {

// RenderDoc's in-application API. It is used only if RenderDoc is in the process already, since it has to hook the
// graphics API before a device exists.
class cRenderDoc {
public:
    static bool IsLoaded();

    cRenderDoc() = default;
    cRenderDoc(const cRenderDoc&) = delete;
    cRenderDoc& operator=(const cRenderDoc&) = delete;
    ~cRenderDoc();

    cResult Request(const std::filesystem::path& path);
    // Starts a capture that was requested. Call it before a frame's first API call.
    void BeginFrame();
    bool IsCapturing() const { return m_capturing.has_value(); }
    // Saves the capture that is running.
    cResult EndFrame();

private:
    std::optional<std::filesystem::path> m_requested;
    std::optional<std::filesystem::path> m_capturing;
};

} // namespace dihedral::Internal
