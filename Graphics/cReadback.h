#pragma once

#include <Dihedral/Graphics/cBuffer.h>
#include <Dihedral/Graphics/cTexture.h>

#include <cstddef>
#include <cstdint>
#include <span>

namespace dihedral {

/// Copies data from the GPU without waiting for it. Request, carry on with frames, and Read once IsReady. A request
/// sees everything recorded before it and nothing after, and replaces the one before, whose memory it reuses.
class cReadback : public cResource {
public:
    cReadback() = default;

    /// One mip of one layer, or of a whole 3D texture, but not while a pass draws into it.
    cResult Request(const cTexture& texture, std::uint32_t mip = 0, std::uint32_t layer = 0);
    /// A `size` of 0 reaches to the end. The offset and the size are multiples of 4.
    cResult Request(const cBuffer& buffer, std::size_t offset = 0, std::size_t size = 0);
    /// The frame that Graphics::RenderFrame last showed. Ask before the next frame draws anything.
    cResult RequestFrame();

    /// True when Read would not wait.
    bool IsReady() const;
    /// Both wait until the data is ready. An image has tightly packed rows, top row first.
    cResult Read(sImage& image) const;
    /// `output` has the size of the request.
    cResult Read(std::span<std::byte> output) const;
};

} // namespace dihedral
