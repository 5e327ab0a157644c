#pragma once

#include "../Types/Arithmetic.h"
#include "../Types/sDrawCommand.h"
#include "Sharing.h"
#include "iPipeline.h"

#include <Dihedral/Graphics/sDeviceInfo.h>
#include <Dihedral/Graphics/sRectangle.h>
#include <Dihedral/Graphics/sSampler.h>
#include <Dihedral/Platform/sSurface.h>

#include <memory>
#include <optional>

namespace dihedral::Internal {

// What is not given keeps its contents.
struct sClear {
    std::optional<glm::vec4> color;
    std::optional<float> depth;
    std::optional<std::uint8_t> stencil;

    bool operator==(const sClear&) const = default;
};

// What the end of a pass does with a multisampled target.
enum class eSamples : std::uint8_t { Keep, Resolve };

struct sVertexSource {
    const iBuffer* buffer = nullptr;
    std::uint32_t offset = 0;
    std::uint32_t stride = 0;

    bool operator==(const sVertexSource&) const = default;
};

struct sGeometryBinding {
    sVertexSource vertices;
    sVertexSource objects;
    const iBuffer* indices = nullptr;
    std::uint32_t indexSize = 0;
    sVertexSource records{}; // has a buffer only for merging stages

    bool operator==(const sGeometryBinding&) const = default;
};

// All that an API implements. Arguments arrive checked, and a bind that changes nothing does not arrive.
//
// Draws happen between BeginPass and EndPass, and dispatches between BeginCompute and EndCompute. Each starts with
// nothing bound, and what is bound lasts until it ends. Buffers and textures are written, copied and read only outside
// them.
class iBackend : public iNative {
public:
    virtual const sDeviceInfo& Info() const = 0;
    virtual eWinding FrontFace() const = 0;
    virtual std::uint32_t ConstantAlignment() const = 0;
    virtual sFormatSupport Support(eFormat format) const = 0;

    virtual cResult CreateBuffer(eBufferUse use, std::size_t size, std::string_view name,
                                 std::unique_ptr<iBuffer>& buffer) = 0;
    virtual cResult CreateStream(eBufferUse use, std::size_t size, std::string_view name,
                                 std::unique_ptr<iStream>& stream) = 0;
    virtual cResult CreateTexture(const sTextureSpecification& specification, std::string_view name,
                                  std::unique_ptr<iTexture>& texture) = 0;
    virtual cResult CreateSampler(const sSampler& settings, bool compares, std::unique_ptr<iSampler>& sampler) = 0;
    virtual cResult CreateTarget(const sTargetSpecification& specification, std::string_view name,
                                 std::unique_ptr<iTarget>& target) = 0;
    virtual cResult CreateReadback(const sImageShape& shape, std::unique_ptr<iReadback>& readback) = 0;
    virtual cResult CreateProgram(const sShaderPackage& package, std::unique_ptr<iProgram>& program) = 0;
    // The one call that other threads make, besides Info and FrontFace. It leaves `program` null where it cannot work
    // there. The back end's own thread destroys the program.
    virtual cResult CreateProgramElsewhere(const sShaderPackage&, std::unique_ptr<iProgram>&) { return {}; }
    virtual cResult CreatePipeline(iProgram& program, const sPipelineSpecification& specification,
                                   std::unique_ptr<iPipeline>& pipeline) = 0;
    virtual cResult CreateTimestamps(std::unique_ptr<iTimestamps>& timestamps) = 0;
    virtual cResult CreateQuery(std::unique_ptr<iQuery>& query) = 0;
    // The surface is not headless.
    virtual cResult CreateSwapChain(const sSurface& surface, std::uint32_t frameLatency,
                                    std::unique_ptr<iSwapChain>& swapChain) = 0;

    // Outside a pass, the reverse of a resolve: gives every sample of a colour the value of its pixel in the texture.
    virtual cResult LoadSamples(const iTarget& target, std::uint32_t color) = 0;
    virtual void BeginPass(const iTarget& target, const sClear& clear) = 0;
    virtual void SetViewport(const sRectangle& viewport, const sRectangle& scissor) = 0;
    // Its formats are those of the pass's target.
    virtual void BindPipeline(const iPipeline& pipeline) = 0;
    // After the pass's first BindPipeline.
    virtual void SetStencilReference(std::uint8_t reference) = 0;
    virtual void BindGeometry(const sGeometryBinding& geometry) = 0;
    // What merging stages read materials from, at ShaderLimits::recordSlot.
    virtual void BindRecords(const iBuffer& records) = 0;
    // Adds the API calls that it makes to `calls`.
    virtual cResult Draw(std::span<const sDrawCommand> commands, std::uint32_t& calls) = 0;
    // Draws the sDrawCommand that is `offset` bytes into `arguments`.
    virtual void DrawIndirect(const iBuffer& arguments, std::uint32_t offset) = 0;
    // Around draws that write storage: what comes after sees what came before. It unbinds textures, storage and
    // records.
    virtual void SeparateWrites() = 0;
    virtual void EndPass(eSamples samples) = 0;

    virtual void BeginCompute(const iProgram& program) = 0;
    // Takes the counts from `arguments`, if given.
    virtual void Dispatch(glm::uvec3 groups, const iBuffer* arguments) = 0;
    // Whatever comes later sees what the shader wrote.
    virtual void EndCompute() = 0;

    // For draws or for a dispatch, whichever has begun.
    virtual void BindConstants(std::uint32_t slot, const iBuffer& buffer, std::uint32_t offset, std::uint32_t size) = 0;
    virtual void BindTexture(std::uint32_t slot, const iTexture& texture) = 0;
    virtual void BindSampler(std::uint32_t slot, const iSampler& sampler) = 0;
    virtual void BindStorage(std::uint32_t slot, const iBuffer& buffer, bool isWritten) = 0;
    virtual void BindImage(std::uint32_t slot, const iTexture& texture, std::uint32_t mip) = 0;

    virtual void BeginMarker(std::string_view name) = 0;
    virtual void EndMarker() = 0;

    // Sends the frame's work on its way, after any Present.
    virtual void EndFrame() = 0;
    virtual void WaitUntilIdle() = 0;
    // A back end belongs to the thread that made it. After that thread has left it, another may enter it.
    virtual void LeaveThread() {}
    virtual void EnterThread() {}
    // Null if the game has no API to call. Otherwise it is the kind that Info names.
    virtual cContextSharing* Sharing() { return nullptr; }
    // DeviceLost, or any error that the driver has raised since the last call.
    virtual cResult Status() = 0;
};

// Makes a `Concrete`, which takes `owner` and has an Initialize, and hands it over only if that succeeds.
template <typename Concrete, typename Interface, typename Owner, typename... Arguments>
cResult CreateNative(std::unique_ptr<Interface>& output, Owner& owner, const Arguments&... arguments) {
    auto native = std::make_unique<Concrete>(owner);
    DIHEDRAL_TRY(native->Initialize(arguments...));
    output = std::move(native);
    return {};
}

} // namespace dihedral::Internal
