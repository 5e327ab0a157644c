#pragma once

#include <concepts>
#include <optional>

namespace dihedral {

/// A std::optional that converts a number where it is written, as a plain field does. std::optional converts inside the
/// standard library, where MSVC cannot see that `0xA5` fits a byte or `0` a float, and warns.
template <typename Number>
class cOptionalNumber : public std::optional<Number> {
public:
    constexpr cOptionalNumber() = default;
    constexpr cOptionalNumber(std::nullopt_t) {}
    constexpr cOptionalNumber(Number value) : std::optional<Number>(value) {}
    constexpr cOptionalNumber(const std::optional<Number>& value) : std::optional<Number>(value) {}

    /// The standard comparisons are ambiguous between two of these.
    template <std::same_as<cOptionalNumber> Other>
    constexpr bool operator==(const Other& other) const {
        return static_cast<const std::optional<Number>&>(*this) == static_cast<const std::optional<Number>&>(other);
    }
};

} // namespace dihedral
