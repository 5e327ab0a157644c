#pragma once

#include <Dihedral/Engine/cResult.h>

#include <catch2/catch_test_macros.hpp>

#include <initializer_list>
#include <string_view>

template <>
struct Catch::StringMaker<dihedral::cResult> {
    // NOLINTNEXTLINE(readability-identifier-naming): Catch2 chooses the name.
    static std::string convert(const dihedral::cResult& result) { return result ? "success" : result.Message(); }
};

namespace dihedral::tests {

/// How many seconds a test waits for the GPU or the desktop before it gives up.
constexpr double patience = 10;

/// Checks that `result` is a failure with `code`, whose message holds each of `words`.
inline void CheckFailure(const cResult& result, eResult code, std::initializer_list<std::string_view> words) {
    INFO("message: " << result.Message());
    CHECK(result.Code() == code);
    for (const std::string_view word : words) {
        INFO("expected to hold: " << word);
        CHECK(result.Message().find(word) != std::string::npos);
    }
}

} // namespace dihedral::tests
