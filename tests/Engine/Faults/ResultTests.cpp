#include "Results.h"
#include "cFailingAllocations.h"

#include <Dihedral/Engine/Images/sImage.h>

namespace dihedral::tests {

TEST_CASE("A result is one word, and only making a failure allocates") {
    STATIC_REQUIRE(sizeof(cResult) == sizeof(void*));
    const cResult failure = cResult::Failure(eResult::FileError, "a message too long for a string to hold in place");
    cResult success = failure;
    cResult copy;
    cResult shortage;
    bool hasAllocated = true;
    {
        const cFailingAllocations failing(0, true);
        success = cResult().Within("a place too long for a string to hold in place");
        copy = cResult(failure);
        shortage = CatchOutOfMemory([]() -> cResult { throw std::bad_alloc(); });
        hasAllocated = failing.HasFailed();
    }
    CHECK_FALSE(hasAllocated);
    CHECK((success && success.Code() == eResult::Success && success.Message().empty()));
    CheckFailure(copy, eResult::FileError, {failure.Message()});
    CheckFailure(shortage, eResult::OutOfMemory, {"out of memory"});
}

TEST_CASE("A failure outlives its original, and with no room for its message says so") {
    const std::size_t heapBefore = LiveHeapBytes();
    bool isKept = false;
    cResult cramped;
    {
        cResult original = cResult::Failure(eResult::InvalidFile, "line ", 3);
        const cResult copy = original;
        original = {};
        isKept = copy.Within("cow.obj").Message() == "cow.obj: line 3";
        const cFailingAllocations failing(0, true);
        cramped = copy.Within("cow.obj");
    }
    const std::size_t heapAfter = LiveHeapBytes();
    CHECK(isKept);
    CHECK(heapAfter == heapBefore);
    CheckFailure(cramped, eResult::OutOfMemory, {"out of memory"});
}

// Under Microsoft's iterator debugging, this ends the program unless the bookkeeping is spared.
TEST_CASE("Making and moving empty containers is never made to fail") {
    bool hasFailed = true;
    {
        const cFailingAllocations failing(0, true);
        sImage empty;
        const sImage moved = std::move(empty);
        hasFailed = failing.HasFailed() || !moved.bytes.empty();
    }
    CHECK_FALSE(hasFailed);
}

} // namespace dihedral::tests
