#include <Dihedral/Engine/cOptionalNumber.h>

#include <catch2/catch_test_macros.hpp>

#include <cstdint>

namespace dihedral::tests {
namespace {

template <typename Optional, int value>
constexpr bool takesConstant = requires {
    Optional{value};
};

} // namespace

TEST_CASE("An optional number converts where the compiler sees the value, and is otherwise a std::optional") {
    using Byte = cOptionalNumber<std::uint8_t>;
    STATIC_REQUIRE(takesConstant<Byte, 0xA5>);
    STATIC_REQUIRE_FALSE(takesConstant<Byte, 0x1A5>);

    Byte byte = 0xA5;
    const std::optional<std::uint8_t> standard = byte;
    CHECK(standard.value_or(std::uint8_t{0}) == 0xA5);
    CHECK((byte == Byte(standard)));
    byte = {};
    CHECK_FALSE(byte.has_value());
    byte = 0;
    CHECK(byte.has_value());
    byte = std::nullopt;
    CHECK((byte != Byte(standard)));
}

} // namespace dihedral::tests
