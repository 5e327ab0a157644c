#include "cFailingAllocations.h"

#include "../../Tools/Benchmark/Allocations.h"

#include <atomic>
#include <cstdint>
#include <memory>

#ifndef _WIN32
#include <link.h>
#include <unwind.h>

#include <algorithm>
#include <span>
#include <utility>
#include <vector>
#endif

namespace dihedral::tests {
namespace {

using Benchmark::eAllocation;

std::atomic<std::size_t> g_allocationsSeen;
std::atomic<std::size_t> g_firstToFail = SIZE_MAX;
std::atomic<bool> g_keepsFailing;
std::atomic<std::uint64_t> g_heapLimit = UINT64_MAX;

#ifdef _WIN32

// A DLL has an operator new of its own.
bool IsDriverAllocating() {
    return false;
}

#else

using CodeRanges = std::vector<std::pair<std::uintptr_t, std::uintptr_t>>;

CodeRanges LoadedCode() {
    CodeRanges ranges;
    dl_iterate_phdr(
        [](dl_phdr_info* library, std::size_t, void* found) {
            for (const auto& segment : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
                const std::uintptr_t start = library->dlpi_addr + segment.p_vaddr;
                if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0)
                    static_cast<CodeRanges*>(found)->emplace_back(start, start + segment.p_memsz);
            }
            return 0;
        },
        &ranges);
    return ranges;
}

// Drivers are loaded later than this. It is never destroyed, since they allocate until the very end.
const CodeRanges* const g_programCode = new CodeRanges(LoadedCode());

// A driver may reach operator new through the standard library, so the nearest caller does not tell.
bool IsDriverAllocating() {
    struct sSearch {
        int callersLeft = 24;
        bool foundDriver = false;
    } search;
    _Unwind_Backtrace(
        [](_Unwind_Context* caller, void* state) {
            auto& [callersLeft, foundDriver] = *static_cast<sSearch*>(state);
            const std::uintptr_t address = _Unwind_GetIP(caller);
            foundDriver = address != 0 && std::none_of(g_programCode->begin(), g_programCode->end(), [&](auto range) {
                              return address >= range.first && address < range.second;
                          });
            return foundDriver || --callersLeft == 0 ? _URC_END_OF_STACK : _URC_NO_REASON;
        },
        &search);
    return search.foundDriver;
}

#endif

// With Microsoft's iterator debugging, each container allocates two pointers' worth of bookkeeping, even in a noexcept
// constructor, where a failure ends the program. Only its size tells it apart, so others of that size pass with it.
bool IsIteratorBookkeeping([[maybe_unused]] std::size_t size) {
#if defined(_ITERATOR_DEBUG_LEVEL) && _ITERATOR_DEBUG_LEVEL != 0
    return size == sizeof(std::_Container_proxy);
#else
    return false;
#endif
}

eAllocation JudgeAllocation(std::size_t size) {
    if (IsIteratorBookkeeping(size) || IsDriverAllocating())
        return eAllocation::Uncounted;
    if (std::uint64_t{LiveHeapBytes()} + size > g_heapLimit)
        return eAllocation::Refused;
    const std::size_t index = g_allocationsSeen++;
    return index == g_firstToFail || (g_keepsFailing && index > g_firstToFail) ? eAllocation::Refused
                                                                               : eAllocation::Counted;
}

[[maybe_unused]] const bool g_isJudging = (Benchmark::SetAllocationJudge(JudgeAllocation), true);

} // namespace

cFailingAllocations::cFailingAllocations(std::size_t index, bool keepsFailing) : m_index(g_allocationsSeen + index) {
    g_keepsFailing = keepsFailing;
    g_firstToFail = m_index;
}

cFailingAllocations::~cFailingAllocations() {
    g_firstToFail = SIZE_MAX;
}

bool cFailingAllocations::HasFailed() const {
    return g_allocationsSeen > m_index;
}

cHeapLimit::cHeapLimit(std::size_t bytes) {
    g_heapLimit = std::uint64_t{LiveHeapBytes()} + bytes;
}

cHeapLimit::~cHeapLimit() {
    g_heapLimit = UINT64_MAX;
}

std::size_t LiveHeapBytes() {
    return Benchmark::HeapUse().liveBytes;
}

} // namespace dihedral::tests
