#pragma once

#include <glm/mat4x4.hpp>

#include <cstddef>
#include <iterator>
#include <type_traits>

namespace dihedral {

/// A view of a number or a bool, a GLM vector or matrix, or a contiguous container of one of those. It copies nothing.
class cConstantValue {
public:
    template <typename T>
    cConstantValue(const T& value) : m_value(&value), m_count(CountOf(value)), m_read(&Read<T>) {}

    /// The scalars in it, with a matrix's column by column.
    std::size_t Count() const { return m_count; }
    double operator[](std::size_t index) const { return m_read(m_value, index); }

private:
    template <typename T>
    static std::size_t CountOf(const T& value) {
        if constexpr (std::is_arithmetic_v<T>)
            return 1;
        else if constexpr (requires { std::data(value); })
            return std::size(value) == 0 ? 0 : std::size(value) * CountOf(*std::data(value));
        else
            return static_cast<std::size_t>(T::length()) * CountOf(value[0]);
    }

    template <typename T>
    static double Read(const void* from, std::size_t index) {
        const T& value = *static_cast<const T*>(from);
        if constexpr (std::is_arithmetic_v<T>) {
            return static_cast<double>(value);
        } else {
            using Part = std::remove_cvref_t<decltype(value[0])>;
            const std::size_t each = CountOf(value[0]);
            return Read<Part>(&value[0] + index / each, index % each);
        }
    }

    const void* m_value;
    std::size_t m_count;
    double (*m_read)(const void*, std::size_t);
};

} // namespace dihedral
