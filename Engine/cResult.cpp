#include <Dihedral/Engine/cResult.h>

#include <array>
#include <atomic>
#include <cstddef>

namespace dihedral {

struct cResult::sFailure {
    eResult code;
    std::string message;
    std::atomic<std::size_t> owners = 1;
};

namespace {

// Off the heap, and never destroyed, since a static's destructor may still use a result.
template <typename Value>
class cPermanent {
public:
    template <typename... Arguments>
    explicit cPermanent(const Arguments&... arguments) : m_value(new (m_storage.data()) Value{arguments...}) {}

    Value& Get() const { return *m_value; }

private:
    alignas(Value) std::array<std::byte, sizeof(Value)> m_storage{};
    Value* m_value;
};

// With Microsoft's iterator debugging even a short string allocates, so both are made while there is memory.
[[maybe_unused]] const bool g_hasPermanentMessages = cResult::OutOfMemory().Message() != cResult().Message();

} // namespace

cResult::cResult(eResult code, std::string&& message)
    : m_failure(code == eResult::Success ? nullptr : new sFailure{code, std::move(message)}) {}

cResult cResult::OutOfMemory() noexcept {
    // Its first owner never lets go.
    static cPermanent<sFailure> failure(eResult::OutOfMemory, "out of memory");
    cResult result;
    result.m_failure = &failure.Get();
    Share(result.m_failure);
    return result;
}

const std::string& cResult::Message() const {
    static cPermanent<std::string> none;
    return m_failure != nullptr ? m_failure->message : none.Get();
}

void cResult::Share(sFailure* failure) noexcept {
    ++failure->owners;
}

void cResult::Release(sFailure* failure) noexcept {
    if (--failure->owners == 0)
        delete failure;
}

eResult cResult::CodeOf(const sFailure& failure) noexcept {
    return failure.code;
}

} // namespace dihedral
