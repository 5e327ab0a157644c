#include "cArgumentBuffer.h"

#include <Dihedral/Graphics/sDraw.h>
#include <Dihedral/Shaders/LimitArguments.h>

namespace dihedral::Internal {
namespace {

// Both are as LimitArguments.glsl has them.
constexpr std::size_t drawsPerLimiterGroup = 64;
struct sUncheckedCommand {
    sDrawCommand command;
    std::uint32_t mostIndices;
};

} // namespace

cResult cArgumentBuffer::FillForDraws(const sBatches& work, std::span<const sIndirectArguments> arguments) {
    const std::size_t places = RoundUp(arguments.size(), drawsPerLimiterGroup);
    const auto groups = static_cast<std::uint32_t>(places / drawsPerLimiterGroup);
    if (const std::uint32_t limit = m_backend.Info().limits.dispatchGroups; groups > limit)
        return cResult::Failure(Checks::limit, arguments.size(), " indirect draws are waiting, and the limit is ",
                                limit * drawsPerLimiterGroup);
    if (!m_limiter)
        DIHEDRAL_TRY(CreateLimiter());
    DIHEDRAL_TRY(Reserve(m_unchecked, eBufferUse::Storage, places * stride, "Unchecked arguments"));
    DIHEDRAL_TRY(Reserve(m_arguments, eBufferUse::Arguments, places * stride, "Indirect arguments"));

    for (const sBatch& batch : work.batches) {
        if (batch.counts.indirect == sCounts::direct)
            continue;
        const sDrawCommand& whole = work.commands[batch.firstCommand];
        const sUncheckedCommand unchecked{{.firstIndex = whole.firstIndex}, whole.indexCount};
        const sIndirectArguments& given = arguments[batch.counts.indirect];
        const std::size_t offset = std::size_t{batch.counts.indirect} * stride;
        m_unchecked.buffer->Write(offset, std::as_bytes(std::span(&unchecked, 1)));
        m_unchecked.buffer->Copy(offset, given.buffer->native.Get(), given.offset, sizeof(sIndirectDraw));
    }
    m_backend.BeginCompute(*m_limiter);
    m_backend.BindStorage(m_limiterSlot, *m_unchecked.buffer, true);
    m_backend.Dispatch({groups, 1, 1}, nullptr);
    m_backend.EndCompute();
    m_arguments.buffer->Copy(0, *m_unchecked.buffer, 0, arguments.size() * stride);
    return {};
}

cResult cArgumentBuffer::FillForDispatch(const sIndirectArguments& arguments) {
    DIHEDRAL_TRY(Reserve(m_arguments, eBufferUse::Arguments, stride, "Indirect arguments"));
    m_arguments.buffer->Copy(0, arguments.buffer->native.Get(), arguments.offset, sizeof(glm::uvec3));
    return {};
}

cResult cArgumentBuffer::Reserve(sGrowingBuffer& growing, eBufferUse use, std::size_t bytes, std::string_view name) {
    if (bytes <= growing.bytes)
        return {};
    bytes = std::max(bytes, std::min<std::size_t>(2 * growing.bytes, m_backend.Info().limits.bufferBytes));
    DIHEDRAL_TRY(m_backend.CreateBuffer(use, bytes, name, growing.buffer));
    growing.bytes = bytes;
    return {};
}

cResult cArgumentBuffer::CreateLimiter() {
    sShaderPackage package;
    DIHEDRAL_TRY(DecodeShaderPackage(Shaders::LimitArguments.Bytes(), package));
    m_limiterSlot = package.resources[0].slot;
    return m_backend.CreateProgram(package, m_limiter);
}

} // namespace dihedral::Internal
