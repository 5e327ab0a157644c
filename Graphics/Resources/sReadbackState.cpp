#include "sReadbackState.h"

#include <algorithm>

namespace dihedral::Internal {
namespace {

// Bytes that the APIs leave undefined, or that the window does not show, get one value.
void SettleUnusedBytes(const sReadbackState& readback, std::span<std::byte> bytes) {
    for (std::size_t alpha = 3; readback.isFrame && alpha < bytes.size(); alpha += 4)
        bytes[alpha] = std::byte{0xFF};
    for (std::size_t padding = 5; readback.shape.format == eFormat::Depth32FloatStencil8 && padding < bytes.size();
         padding += 8)
        std::fill_n(&bytes[padding], 3, std::byte{0});
}

} // namespace

cResult sReadbackState::Read(std::span<std::byte> output) const {
    if (output.size() != Size())
        return cResult::Failure(Checks::readbackOutput, Label(), " holds ", Size(), " bytes, but the output has ",
                                output.size());
    DIHEDRAL_TRY(native->Read(output).Within(Label()));
    SettleUnusedBytes(*this, output);
    return {};
}

} // namespace dihedral::Internal
