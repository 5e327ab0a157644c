#pragma once

#include "../Batching/sBatch.h"
#include "../Resources/sBufferState.h"

namespace dihedral::Internal {

// Where the GPU reads the arguments of indirect draws and dispatches. Fill it outside a pass.
class cArgumentBuffer {
public:
    // From the arguments of one draw to those of the next.
    static constexpr std::uint32_t stride = 32;

    explicit cArgumentBuffer(iBackend& backend) : m_backend(backend) {}

    // The game supplies only the counts. This adds where the indices lie in the shared buffer, and keeps each draw from
    // reaching those of the next mesh.
    cResult FillForDraws(const sBatches& work, std::span<const sIndirectArguments> arguments);
    cResult FillForDispatch(const sIndirectArguments& arguments);
    const iBuffer& Buffer() const { return *m_arguments.buffer; }

private:
    struct sGrowingBuffer {
        std::unique_ptr<iBuffer> buffer;
        std::size_t bytes = 0;
    };

    cResult Reserve(sGrowingBuffer& growing, eBufferUse use, std::size_t bytes, std::string_view name);
    cResult CreateLimiter();

    iBackend& m_backend;
    sGrowingBuffer m_unchecked;
    sGrowingBuffer m_arguments;
    std::unique_ptr<iProgram> m_limiter; // the counts are on the GPU, so it takes a shader to limit them
    std::uint32_t m_limiterSlot = 0;
};

} // namespace dihedral::Internal
