#include "cArenaSet.h"

#include "cUndo.h"

namespace dihedral::Internal {
namespace {

constexpr std::uint32_t smallestArenaBytes = 256 << 10;
// A larger mesh gets an arena of its own.
constexpr std::uint32_t largestSharedArenaBytes = 32 << 20;
// These three are sizes of buffers over the size of what they hold.
constexpr double headroomToGrow = 1.4;
constexpr double headroomToShrink = 1.2;
constexpr double mostHeadroom = 1.45;
constexpr std::uint32_t framesBeforeTrimming = 30;
constexpr std::uint32_t framesBeforeTrimmingAgain = 900;
// A frame may copy this much, and more if it has added meshes.
constexpr std::uint64_t bytesCopiedFreely = 1 << 20;
// Moving even the smallest mesh takes as long as copying this much.
constexpr std::uint64_t bytesPerMove = 2 << 10;
// Staged bytes are uploaded while they are still in the cache.
constexpr std::size_t stagingBytes = 128 << 10;

// Joins copies that follow on from one another.
class cCopier {
public:
    explicit cCopier(const iBuffer& source) : m_source(source) {}
    cCopier(const cCopier&) = delete;
    cCopier& operator=(const cCopier&) = delete;
    ~cCopier() { Finish(); }

    void Copy(iBuffer& target, std::size_t offset, std::size_t sourceOffset, std::size_t size) {
        if (&target != m_target || offset != m_offset + m_size || sourceOffset != m_sourceOffset + m_size) {
            Finish();
            m_target = &target;
            m_offset = offset;
            m_sourceOffset = sourceOffset;
        }
        m_size += size;
    }

private:
    void Finish() {
        if (m_size != 0)
            m_target->Copy(m_offset, m_source, m_sourceOffset, std::exchange(m_size, 0));
    }

    const iBuffer& m_source;
    iBuffer* m_target = nullptr;
    std::size_t m_offset = 0;
    std::size_t m_sourceOffset = 0;
    std::size_t m_size = 0;
};

} // namespace

std::uint64_t cArenaSet::Sum(std::uint32_t (cRangeAllocator::*measure)() const) const {
    std::uint64_t units = 0;
    for (const cArena& arena : m_arenas)
        units += (arena.m_ranges.*measure)();
    return units;
}

cResult cArenaSet::Allocate(std::uint32_t units, cArena* home, cAllocation& allocation) {
    const bool isHome = home != nullptr && home->m_set == this && TryIn(home, units, allocation);
    while (!isHome && !TryAnywhere(units, allocation))
        DIHEDRAL_TRY(GrowOrOpen(units));
    m_added += units;
    return {};
}

bool cArenaSet::TryIn(cArena* arena, std::uint32_t units, cAllocation& allocation) {
    if (arena == nullptr || arena->m_isDraining)
        return false;
    const std::optional<std::uint32_t> ticket = arena->m_ranges.Allocate(units);
    if (ticket)
        allocation = {*arena, *ticket};
    return ticket.has_value();
}

// Only an arena with much room takes over, or each mesh might land in another than the one before.
bool cArenaSet::TryAnywhere(std::uint32_t units, cAllocation& allocation) {
    if (TryIn(m_filling, units, allocation))
        return true;
    for (cArena& arena : m_arenas) {
        if (arena.m_ranges.Used() <= arena.m_ranges.Capacity() / 4 * 3 && TryIn(&arena, units, allocation)) {
            m_filling = &arena;
            return true;
        }
    }
    return false;
}

// Growing by steps copies 3.5 times what a level adds, so beyond what a frame might stream, the allowance rises to
// that.
std::uint64_t cArenaSet::UnitsToCopy() const {
    const std::uint64_t freely = bytesCopiedFreely / m_unitBytes;
    return freely + 2 * m_added + 2 * (m_added - std::min(m_added, freely));
}

cArena* cArenaSet::SmallestArena() {
    cArena* smallest = nullptr;
    for (cArena& arena : m_arenas) {
        if (arena.m_buffer && !arena.m_isDraining &&
            (smallest == nullptr || arena.m_ranges.Capacity() < smallest->m_ranges.Capacity()))
            smallest = &arena;
    }
    return smallest;
}

cResult cArenaSet::GrowOrOpen(std::uint32_t units) {
    m_wastefulFrames = 0;
    m_hasRegrown = m_hasTrimmed;
    cArena* arena = SmallestArena();
    const std::uint32_t largest = largestSharedArenaBytes / m_unitBytes;
    const std::uint32_t extent = arena != nullptr ? arena->m_ranges.Extent() : largest;
    const std::uint32_t needed = extent + units;
    if (needed > largest || m_copied + extent > UnitsToCopy())
        return Open(units, headroomToGrow, Sum(&cRangeAllocator::Used) / 3);
    m_filling = arena;
    if (needed <= arena->m_ranges.Capacity())
        return {};
    m_copied += extent;
    return Resize(*arena, std::max(needed, std::min(static_cast<std::uint32_t>(extent * headroomToGrow), largest)));
}

// The new arena also has room for all that is draining. It takes over from a small one, so small ones do not pile up.
cResult cArenaSet::Open(std::uint32_t units, double headroom, std::uint64_t leastUnits) {
    const std::uint32_t largest = largestSharedArenaBytes / m_unitBytes;
    cArena* outgrown = SmallestArena();
    if (outgrown != nullptr && outgrown->m_ranges.Used() + units > largest / 2)
        outgrown = nullptr;
    double wanted = 0;
    for (const cArena& arena : m_arenas)
        wanted += arena.m_isDraining || &arena == outgrown ? arena.m_ranges.Used() : 0;
    wanted = std::max(wanted * headroom + units, static_cast<double>(leastUnits));
    const std::uint32_t smallest = smallestArenaBytes / m_unitBytes;
    const auto capacity = static_cast<std::uint32_t>(std::clamp<double>(wanted, smallest, largest));

    const auto unused =
        std::find_if(m_arenas.begin(), m_arenas.end(), [](const cArena& arena) { return !arena.m_buffer; });
    cArena& opened = unused != m_arenas.end() ? *unused : m_arenas.emplace_back(*this);
    DIHEDRAL_TRY(Resize(opened, std::max(capacity, units)));
    m_filling = &opened;
    if (outgrown != nullptr)
        outgrown->m_isDraining = true;
    return {};
}

cResult cArenaSet::Resize(cArena& arena, std::uint32_t capacity) {
    std::unique_ptr<iBuffer> buffer;
    DIHEDRAL_TRY(m_backend.CreateBuffer(m_use, std::size_t{capacity} * m_unitBytes,
                                        m_use == eBufferUse::Indices ? "Mesh indices" : "Mesh vertices", buffer));
    Upload();
    if (arena.m_ranges.Used() != 0)
        buffer->Copy(0, *arena.m_buffer, 0, std::size_t{arena.m_ranges.Extent()} * m_unitBytes);
    arena.m_ranges.Grow(capacity);
    arena.m_buffer = std::move(buffer);
    return {};
}

std::byte* cArenaSet::Stage(const cAllocation& allocation) {
    const sUpload upload{allocation.Arena()->m_buffer.get(), std::size_t{allocation.Offset()} * m_unitBytes,
                         std::size_t{allocation.Units()} * m_unitBytes};
    if (m_staged.size() + upload.size > stagingBytes)
        Upload();
    if (upload.size > stagingBytes)
        m_framesSinceLargeUpload = 0;
    // Allocating first keeps the two lists in step if memory runs out.
    m_staged.Reserve(std::max(stagingBytes, upload.size), m_staged.size());
    if (!m_uploads.empty() && m_uploads.back().buffer == upload.buffer &&
        m_uploads.back().offset + m_uploads.back().size == upload.offset)
        m_uploads.back().size += upload.size;
    else
        m_uploads.push_back(upload);
    return m_staged.Extend(upload.size);
}

void cArenaSet::Upload() {
    const std::byte* staged = m_staged.data();
    for (const sUpload& upload : m_uploads) {
        upload.buffer->Write(upload.offset, {staged, upload.size});
        staged += upload.size;
    }
    m_uploads.clear();
    m_staged.Clear();
}

void cArenaSet::Write(const cAllocation& allocation, std::size_t offset, std::span<const std::byte> bytes) {
    Upload(); // what is staged may be for a mesh that lay there before
    allocation.Arena()->m_buffer->Write(std::size_t{allocation.Offset()} * m_unitBytes + offset, bytes);
}

void cArenaSet::EndFrame() {
    Upload();
    m_framesSinceLargeUpload = std::min(m_framesSinceLargeUpload + 1, framesBeforeTrimming);
    if (m_framesSinceLargeUpload == framesBeforeTrimming && m_staged.Capacity() > 2 * stagingBytes)
        m_staged = {};

    // A mesh that is rewritten in every frame needs room for two versions.
    const auto needed = static_cast<double>(m_usedAtStart + m_added);
    const bool isWasteful = static_cast<double>(Sum(&cRangeAllocator::Capacity)) > mostHeadroom * needed;
    m_wastefulFrames = isWasteful ? std::min(m_wastefulFrames + 1, framesBeforeTrimmingAgain) : 0;
    m_quietFrames = m_added == 0 ? std::min(m_quietFrames + 1, framesBeforeTrimming) : 0;
    if (m_quietFrames == framesBeforeTrimming)
        m_hasTrimmed = m_hasRegrown = false;
    m_bytesToMove = (UnitsToCopy() - m_copied) * m_unitBytes;
    m_added = m_copied = 0;
    m_usedAtStart = Sum(&cRangeAllocator::Used);
}

cArena* cArenaSet::ChooseToDrain() {
    cArena* emptiest = nullptr;
    double lowestShare = 1 / mostHeadroom;
    for (cArena& arena : m_arenas) {
        if (arena.m_isDraining)
            return &arena;
        if (arena.m_ranges.Capacity() <= smallestArenaBytes / m_unitBytes)
            continue;
        if (const double share = static_cast<double>(arena.m_ranges.Used()) / arena.m_ranges.Capacity();
            share < lowestShare) {
            emptiest = &arena;
            lowestShare = share;
        }
    }
    if (emptiest == nullptr || m_wastefulFrames < (m_hasRegrown ? framesBeforeTrimmingAgain : framesBeforeTrimming))
        return nullptr;
    m_hasTrimmed = true;
    return emptiest;
}

cResult cArenaSet::Compact(const cRangeOrder& order, iOwners& owners) {
    cArena* arena = m_emptying != nullptr ? m_emptying : ChooseToDrain();
    if (arena == nullptr)
        return {};
    // With no room to move to, the arena is better used than left half empty.
    cUndo giveUp([&] {
        arena->m_isDraining = false;
        m_emptying = nullptr;
        m_wastefulFrames = 0;
    });
    cRangeAllocator& ranges = arena->m_ranges;
    if (m_emptying == nullptr) {
        m_leaving.clear();
        for (std::uint32_t ticket = ranges.TicketCount(); ticket-- != 0;) {
            if (ranges.IsTaken(ticket))
                m_leaving.push_back(ticket);
        }
        // Meshes leave in the order in which they are drawn, so that neighbours in it stay together.
        std::sort(m_leaving.begin(), m_leaving.end(), [&](std::uint32_t a, std::uint32_t b) {
            return order.Rank(ranges.Owner(a)) > order.Rank(ranges.Owner(b));
        });
        arena->m_isDraining = true;
        m_emptying = arena;
    }
    DIHEDRAL_TRY(MoveOut(*arena, owners));
    giveUp.Cancel();
    if (ranges.Used() == 0) {
        *arena = cArena(*this);
        m_emptying = nullptr;
        m_leaving = std::vector<std::uint32_t>();
    }
    return {};
}

cResult cArenaSet::MoveOut(cArena& arena, iOwners& owners) {
    cCopier copier(*arena.m_buffer);
    for (std::uint64_t moved = 0; moved < m_bytesToMove && !m_leaving.empty(); m_leaving.pop_back()) {
        if (!arena.m_ranges.IsTaken(m_leaving.back()))
            continue;
        const cAllocation from(arena, m_leaving.back());
        cAllocation to;
        while (!TryAnywhere(from.Units(), to))
            DIHEDRAL_TRY(Open(from.Units(), headroomToShrink, 0));
        cUndo freeTarget([&] { to.Free(); });
        owners.Relocate(from, to);
        freeTarget.Cancel();
        to.Owner() = from.Owner();
        const std::size_t bytes = std::size_t{from.Units()} * m_unitBytes;
        copier.Copy(*to.Arena()->m_buffer, std::size_t{to.Offset()} * m_unitBytes,
                    std::size_t{from.Offset()} * m_unitBytes, bytes);
        from.Free();
        moved += bytes + bytesPerMove;
    }
    return {};
}

} // namespace dihedral::Internal
