#pragma once

#include "../sScene.h"

#include <Dihedral/Engine/Images/sImage.h>
#include <Dihedral/Engine/cResult.h>

namespace dihedral::Benchmark {

/// One way to draw a scene, which must outlive it. Each has a device or context of its own.
class iContender {
public:
    iContender() = default;
    iContender(const iContender&) = delete;
    iContender& operator=(const iContender&) = delete;
    virtual ~iContender() = default;

    /// Call before the rest, whenever another contender has been used.
    virtual void Activate() = 0;
    /// Clears, draws and hands the frame to the GPU, without waiting for it.
    virtual cResult DrawFrame() = 0;
    virtual cResult WaitForGpu() = 0;
    virtual cResult ReadFrame(sImage& image) = 0;
};

/// A contender whose work on resources can be timed too.
class iResourceContender : public iContender {
public:
    /// Destroys the meshes that it has, then creates the scene's.
    virtual cResult CreateMeshes() = 0;
    virtual cResult RewriteMeshes(std::size_t version) = 0;
    virtual cResult RewriteTextures(std::size_t version) = 0;
    /// Clears a target of the scene's texture size, so that no driver has a copy at hand, and waits for its pixels.
    virtual cResult ClearAndRead(const glm::vec4& color, sImage& image) = 0;
};

} // namespace dihedral::Benchmark
