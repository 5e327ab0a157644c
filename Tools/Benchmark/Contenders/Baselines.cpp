#include "Baselines.h"

namespace dihedral::Benchmark {

cResult CreateBaseline(eApi api, const sSortedScene& sorted, std::unique_ptr<iBaseline>& baseline) {
    // Keeps the size of a buffer within 31 bits.
    constexpr std::uint64_t mostBytesInFrame = 1 << 30;
    const bool padsRecords = !sorted.IsTuned() && api == eApi::Direct3D11;
    const std::uint64_t recordBytes = padsRecords ? constantAlignment : sizeof(sSortedScene::Record);
    const std::uint64_t bytes =
        recordBytes * sorted.records.size() + std::uint64_t{sorted.blockStride} * sorted.blockOrder.size();
    if (bytes > mostBytesInFrame)
        return cResult::Failure(eResult::LimitExceeded, "a baseline would upload ", bytes,
                                " bytes in each frame, and the limit is ", mostBytesInFrame);
    return CreateBaselineOn(api, sorted, baseline);
}

} // namespace dihedral::Benchmark
