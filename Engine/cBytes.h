#pragma once

#include <cstddef>
#include <iterator>
#include <span>
#include <type_traits>

namespace dihedral {

template <typename T>
concept HasElements = requires(const T& container) {
    std::begin(container);
};

/// A number, a vector or a struct whose bytes are all of it.
template <typename T>
concept PlainValue = std::is_trivially_copyable_v<T> && !HasElements<T> &&
                     (std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_class_v<T>);

/// A view of one plain value, or of any contiguous container of them, which remembers the size of one value.
/// It copies nothing, so what it views must outlive it.
class cBytes {
public:
    cBytes() = default;
    cBytes(const void* first, std::size_t count, std::size_t elementSize)
        : m_bytes(static_cast<const std::byte*>(first), count * elementSize), m_elementSize(elementSize) {}

    template <typename Container,
              typename Element = std::remove_reference_t<decltype(*std::data(std::declval<const Container&>()))>>
    requires std::is_trivially_copyable_v<Element> cBytes(const Container& container)
        : cBytes(std::data(container), std::size(container), sizeof(Element)) {}

    template <PlainValue Value>
    cBytes(const Value& value) : cBytes(&value, 1, sizeof value) {}

    std::span<const std::byte> Span() const { return m_bytes; }
    /// In bytes, not in values.
    std::size_t Size() const { return m_bytes.size(); }
    std::size_t ElementSize() const { return m_elementSize; }

private:
    std::span<const std::byte> m_bytes;
    std::size_t m_elementSize = 0;
};

} // namespace dihedral
