#pragma once

#include <cstddef>

namespace dihedral::Internal {

template <typename T>
constexpr T RoundUp(T value, T multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

// Looks an enumerator up in a table that is in the enumeration's order.
template <typename Table, typename Enum>
auto Translate(const Table& table, Enum value) {
    return table[static_cast<std::size_t>(value)];
}

} // namespace dihedral::Internal
