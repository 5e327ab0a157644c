#pragma once

#include "../Resources/cScratchArray.h"
#include "cTransform.h"

#include <atomic>

namespace dihedral::Internal {

// The memory for a queue's records, which a queue on another thread may borrow.
class cRecordBlock {
    struct sReturn {
        std::shared_ptr<cRecordBlock> keeper;

        void operator()(cRecordBlock* block) const { block->m_loans.fetch_sub(1, std::memory_order_release); }
    };

public:
    using Loan = std::unique_ptr<cRecordBlock, sReturn>;

    explicit cRecordBlock(std::size_t capacity) { m_records.Reserve(capacity, 0); }

    sObjectRecord* Records() const { return m_records.data(); }
    std::size_t Capacity() const { return m_records.Capacity(); }
    // While this is true, records may be added but not overwritten.
    bool IsLent() const { return m_loans.load(std::memory_order_acquire) != 0; }
    static Loan Lend(const std::shared_ptr<cRecordBlock>& block) {
        ++block->m_loans;
        return {block.get(), sReturn{block}};
    }

private:
    cScratchArray<sObjectRecord> m_records;
    std::atomic<std::uint32_t> m_loans = 0;
};

} // namespace dihedral::Internal
