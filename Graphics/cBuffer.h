#pragma once

#include <Dihedral/Engine/cBytes.h>
#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Graphics/cResource.h>

#include <cstddef>
#include <span>
#include <string_view>

namespace dihedral {

/// Give a size, contents or both. Initialize copies the contents.
struct sBufferDescriptor {
    std::string_view name{};
    std::size_t size = 0; ///< In bytes: a multiple of 4. With 0, the size of `contents`.
    cBytes contents{};    ///< Whatever it does not cover starts at 0.
};

/// A storage buffer. Any stage can read one, the compute and fragment stages can write it, and it can hold indirect
/// arguments.
class cBuffer : public cUploadableResource {
public:
    cBuffer() = default;

    /// Refuses a size of 0, and one above sLimits::bufferBytes.
    cResult Initialize(const sBufferDescriptor& descriptor);
    /// The offset and the size are multiples of 4. Draws recorded earlier see the old contents.
    cResult Update(cBytes contents, std::size_t offset = 0);
    /// Copies from another buffer on the GPU. All three numbers are multiples of 4, and a size of 0 reaches to the end
    /// of `source`.
    cResult Copy(const cBuffer& source, std::size_t from = 0, std::size_t to = 0, std::size_t size = 0);
    /// Fills `output` from `offset` on. It waits for the GPU, which cReadback does not.
    cResult Read(std::span<std::byte> output, std::size_t offset = 0) const;

    /// In bytes, and 0 unless initialised.
    std::size_t Size() const;
};

} // namespace dihedral
