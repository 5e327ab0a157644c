#pragma once

#include <Dihedral/Engine/Text.h>

#include <cstdint>
#include <new>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

namespace dihedral {

/// The kind of a failure, for code to act on. The message has the cause.
enum class eResult : std::uint8_t {
    Success,
    InvalidArgument, ///< A value that the call cannot take.
    InvalidState,    ///< A call at the wrong time, or on a resource that is not initialised.
    FileNotFound,
    FileError,     ///< The system could not read or write the file.
    InvalidFile,   ///< The file's contents are malformed.
    LimitExceeded, ///< The input is past a documented limit.
    Unsupported,   ///< This build, driver or device cannot do it.
    ShaderError,   ///< ShaderBuilder or the driver refuses a shader.
    OutOfMemory,
    DeviceLost,  ///< The GPU was reset or removed. Clean up and initialise again.
    DriverError, ///< The driver failed for a reason of its own.
};

/// One kind of misuse; Checks.h lists them.
struct sCheck {
    std::string_view name;
    eResult code;
};

/// What a call that can fail returns: true on success, or a code and a message that names the cause. It is one word,
/// and only Failure and Within allocate. Nothing here throws. One that was moved from is a success.
class [[nodiscard]] cResult {
public:
    cResult() = default;
    cResult(const cResult& other) noexcept : m_failure(other.m_failure) {
        if (m_failure != nullptr)
            Share(m_failure);
    }
    cResult(cResult&& other) noexcept : m_failure(std::exchange(other.m_failure, nullptr)) {}
    cResult& operator=(cResult other) noexcept {
        std::swap(m_failure, other.m_failure);
        return *this;
    }
    ~cResult() {
        if (m_failure != nullptr)
            Release(m_failure);
    }

    /// A failure whose message is `Concat(parts...)`, or OutOfMemory() if there is no room for that.
    template <typename... Parts>
    static cResult Failure(eResult code, const Parts&... parts) {
        try {
            return {code, Concat(parts...)};
        } catch (const std::bad_alloc&) {
            return OutOfMemory();
        }
    }

    /// The same for a misuse, whose message ends with the check's name in brackets.
    template <typename... Parts>
    static cResult Failure(const sCheck& check, const Parts&... parts) {
        return Failure(check.code, parts..., " [", check.name, ']');
    }

    /// The failure "out of memory", which needs no memory itself.
    static cResult OutOfMemory() noexcept;

    explicit operator bool() const { return m_failure == nullptr; }
    eResult Code() const { return m_failure == nullptr ? eResult::Success : CodeOf(*m_failure); }
    /// UTF-8 for a person to read, and empty on success.
    const std::string& Message() const;

    /// The same result, with `Concat(parts...)` and a colon before a failure's message.
    template <typename... Parts>
    cResult Within(const Parts&... parts) const {
        return *this ? cResult{} : Failure(Code(), parts..., ": ", Message());
    }

private:
    // Never changes, so copies share it, also across threads.
    struct sFailure;

    cResult(eResult code, std::string&& message);

    static void Share(sFailure* failure) noexcept;
    static void Release(sFailure* failure) noexcept;
    static eResult CodeOf(const sFailure& failure) noexcept;

    sFailure* m_failure = nullptr;
};

/// Calls `function`, which returns a cResult or nothing, and gives OutOfMemory if it fails to allocate. Each call of
/// the API starts with this, so the code behind it may throw std::bad_alloc, and no exception reaches the game.
template <typename Function>
cResult CatchOutOfMemory(Function&& function) {
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Function>>) {
            std::forward<Function>(function)();
            return {};
        } else {
            return std::forward<Function>(function)();
        }
    } catch (const std::bad_alloc&) {
        return cResult::OutOfMemory();
    } catch (const std::length_error&) {
        return cResult::OutOfMemory();
    }
}

/// The same where nobody can be told, as in a destructor or a callback from C: the work is lost, and not the program.
template <typename Function>
void UnlessOutOfMemory(Function&& function) {
    static_cast<void>(CatchOutOfMemory(std::forward<Function>(function)));
}

} // namespace dihedral

/// Returns from the enclosing function with the cResult of the expression, if that is a failure.
#define DIHEDRAL_TRY(...)                                                                                              \
    do {                                                                                                               \
        if (::dihedral::cResult dihedralTried = (__VA_ARGS__); !dihedralTried)                                         \
            return dihedralTried;                                                                                      \
    } while (false)
