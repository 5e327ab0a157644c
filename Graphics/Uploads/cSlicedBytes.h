#pragma once

#include "../Resources/Slices.h"
#include "../Resources/cUploadQueue.h"

#include <span>
#include <vector>

namespace dihedral::Internal {

// A copy of some bytes for a buffer, which gives its memory back as it goes: freeing a large block takes long too.
class cSlicedBytes {
public:
    cSlicedBytes() = default;
    explicit cSlicedBytes(std::span<const std::byte> bytes) {
        for (std::size_t offset = 0; offset < bytes.size(); offset += sliceBytes) {
            const auto slice = bytes.subspan(offset, std::min(sliceBytes, bytes.size() - offset));
            m_slices.emplace_back(slice.begin(), slice.end());
        }
    }

    bool IsEmpty() const { return m_next == m_slices.size(); }
    // Gives `write` the next slice's offset and bytes.
    template <typename Write>
    void WriteNext(Write write) {
        const std::vector<std::byte> slice = std::move(m_slices[m_next]);
        write(m_next++ * sliceBytes, std::span(slice));
    }

private:
    std::vector<std::vector<std::byte>> m_slices;
    std::size_t m_next = 0;
};

// A step that owns a job, which has a Step of its own.
template <typename Job>
cUploadQueue::Step StepOf(Job moved) {
    return [job = std::make_shared<Job>(std::move(moved))] { return job->Step(); };
}

} // namespace dihedral::Internal
