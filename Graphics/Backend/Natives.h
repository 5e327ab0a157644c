#pragma once

#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Graphics/sTextureDescriptor.h>

#include <glm/vec2.hpp>

#include <span>
#include <vector>

namespace dihedral::Internal {

// An object that a back end made. It may be destroyed while the GPU still uses it: the back end, or its driver, frees
// it once the GPU is done. Every object is destroyed before its back end.
class iNative {
public:
    iNative() = default;
    iNative(const iNative&) = delete;
    iNative& operator=(const iNative&) = delete;
    virtual ~iNative() = default;
};

// Records are for iBackend::BindRecords, and can be a vertex source too. Only a stream has that use.
enum class eBufferUse : std::uint8_t { Vertices, Indices, Constants, Storage, Arguments, Records };

class iBuffer : public iNative {
public:
    virtual void Write(std::size_t offset, std::span<const std::byte> bytes) = 0;
    virtual void Copy(std::size_t offset, const iBuffer& source, std::size_t sourceOffset, std::size_t size) = 0;
};

// Memory that the CPU fills from front to back while the GPU reads what came before.
class iStream : public iNative {
public:
    // A map at offset 0 starts over, and must not disturb what the GPU has yet to read.
    virtual cResult Map(std::size_t offset, std::size_t size, std::byte*& memory) = 0;
    virtual void Unmap() = 0;
    // What to bind, until the next Map.
    virtual const iBuffer& Buffer() const = 0;
    virtual std::uint32_t Copies() const = 0;
};

struct sTextureSpecification {
    sImageShape shape;
    std::uint32_t samples = 1;
    bool isRenderTarget = false;
    bool isStorage = false;
    bool generatesMips = false;
};

// An sTextureView whose counts are not 0, with the type that it has for a shader.
struct sViewShape : sTextureView {
    eTextureType type = eTextureType::Texture2D;

    bool operator==(const sViewShape&) const = default;
};

class iTexture : public iNative {
public:
    // The region's sizes are not 0.
    virtual void Write(const sTextureRegion& region, std::span<const std::byte> pixels) = 0;
    virtual void GenerateMips() = 0;
    // Copies every mip of `count` layers. Both textures are 2D or arrays, and differ in nothing else.
    virtual void CopyLayers(std::uint32_t layer, const iTexture& source, std::uint32_t sourceLayer,
                            std::uint32_t count) = 0;
    // Both have one format, and either both are 3D or neither is. Depth is copied only as a whole mip.
    virtual void Copy(const sTextureRegion& to, const iTexture& source, const sTextureRegion& from) = 0;
    // Some of the same pixels, only for binding. Its type is the texture's own, or Array.
    virtual cResult CreateView(const sViewShape& shape, std::unique_ptr<iTexture>& view) const = 0;
};

class iSampler : public iNative {};

// One mip and layer of a texture, or one slice if it is 3D.
struct sSubresource {
    const iTexture* texture = nullptr;
    std::uint32_t mip = 0;
    std::uint32_t layer = 0;

    bool operator==(const sSubresource&) const = default;
};

struct sTargetSpecification {
    std::vector<sSubresource> colors;
    std::vector<sSubresource> resolves; // one for each colour, or none
    sSubresource depth;
    glm::uvec2 size{0};
    bool isDepthReadOnly = false;
    bool encodesSrgb = true; // if not, draws and clears treat an sRGB colour as its plain format
};

// The textures that a pass draws into.
class iTarget : public iNative {};

// A readback's shape is that of an image, or has a format of None and a number of bytes for its width.
inline std::size_t ReadbackBytes(const sImageShape& shape) {
    return shape.format == eFormat::None ? shape.width : static_cast<std::size_t>(shape.Bytes());
}

class iReadback : public iNative {
public:
    // For a readback of an image: a whole mip of one layer, or of a 3D texture.
    virtual void Copy(const sSubresource& source) = 0;
    // For a readback of bytes.
    virtual void Copy(const iBuffer& source, std::size_t offset) = 0;
    virtual bool IsReady() = 0;
    virtual cResult Read(std::span<std::byte> output) = 0;
};

// The GPU's clock at points in one frame.
class iTimestamps : public iNative {
public:
    // Indices count up from 0, which starts over.
    virtual cResult Write(std::uint32_t index) = 0;
    virtual void Finish() = 0;
    // False until the GPU has passed them all. If its clock was unsteady, `seconds` is emptied.
    virtual bool Read(std::vector<double>& seconds) = 0;
};

// Counts the samples that pass the depth and stencil tests. It begins and ends outside the back end's passes.
class iQuery : public iNative {
public:
    // Any result that has not been read is lost.
    virtual void Begin() = 0;
    virtual void End() = 0;
    // False until the GPU has the count. It does not wait.
    virtual bool Read(std::uint64_t& samples) = 0;
};

// When a frame reaches the screen. With vsync, one window waits for the display, and the others follow it: they do not
// wait, and do not tear if the API can help that.
enum class ePacing : std::uint8_t { Vsync, Follow, Immediate };

// What shows frames in one window. Once it is destroyed, its back end has no more to do with the window.
class iSwapChain : public iNative {
public:
    // Shows `frame` at its own size.
    virtual cResult Present(const iTexture& frame, ePacing pacing) = 0;
    // Once after each Present that succeeds. It waits until fewer frames are unfinished than the latency.
    virtual void WaitForRoom() = 0;
};

} // namespace dihedral::Internal
