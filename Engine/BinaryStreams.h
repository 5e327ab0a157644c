#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// One function lists a format's fields, and is given either of these. A field is a plain value, or a string or vector
// of them, which starts with its length in 32 bits.
namespace dihedral {

static_assert(std::endian::native == std::endian::little);

class cBinaryWriter {
public:
    template <typename... Fields>
    void operator()(const Fields&... fields) {
        (Write(fields), ...);
    }

    template <typename Items, typename Transfer>
    void List(Items& items, const Transfer& transfer) {
        Write(static_cast<std::uint32_t>(items.size()));
        for (auto& item : items)
            transfer(item);
    }

    std::string& Bytes() { return m_bytes; }

private:
    template <typename Field>
    void Write(const Field& field) {
        if constexpr (std::is_trivially_copyable_v<Field>) {
            m_bytes.append(reinterpret_cast<const char*>(&field), sizeof field);
        } else {
            Write(static_cast<std::uint32_t>(field.size()));
            m_bytes.append(reinterpret_cast<const char*>(field.data()), field.size() * sizeof field[0]);
        }
    }

    std::string m_bytes;
};

/// Reads nothing more once the bytes have run out or made no sense, and allocates only for what is there.
class cBinaryReader {
public:
    /// Bytes that are not all in memory.
    class iSource {
    public:
        virtual bool Read(std::span<std::byte> bytes) = 0;

    protected:
        ~iSource() = default;
    };

    explicit cBinaryReader(std::string_view bytes, std::uint32_t longestList = UINT32_MAX)
        : m_next(bytes.data()), m_left(bytes.size()), m_longestList(longestList) {}
    cBinaryReader(iSource& source, std::uint64_t size) : m_source(&source), m_left(size) {}

    template <typename... Fields>
    void operator()(Fields&... fields) {
        (Read(fields), ...);
    }

    template <typename Item, typename Transfer>
    void List(std::vector<Item>& items, const Transfer& transfer) {
        for (std::uint32_t left = ReadLength(m_longestList); left > 0 && m_isIntact; --left)
            transfer(items.emplace_back());
    }

    bool IsIntact() const { return m_isIntact; }
    bool EndedExactly() const { return m_isIntact && m_left == 0; }

private:
    template <typename Field>
    void Read(Field& field) {
        if constexpr (std::is_same_v<Field, bool>) {
            std::uint8_t value = 0;
            Read(value);
            m_isIntact &= value <= 1;
            field = value != 0;
        } else if constexpr (std::is_trivially_copyable_v<Field>) {
            Take(&field, sizeof field);
        } else {
            field.resize(ReadLength(m_left / sizeof field[0]));
            Take(field.data(), field.size() * sizeof field[0]);
        }
    }

    std::uint32_t ReadLength(std::uint64_t limit) {
        std::uint32_t length = 0;
        Read(length);
        m_isIntact &= length <= limit;
        return m_isIntact ? length : 0;
    }

    void Take(void* destination, std::size_t size) {
        m_isIntact &= size <= m_left;
        if (!m_isIntact || size == 0)
            return;
        m_left -= size;
        if (m_source != nullptr) {
            m_isIntact = m_source->Read({static_cast<std::byte*>(destination), size});
            return;
        }
        std::memcpy(destination, m_next, size);
        m_next += size;
    }

    iSource* m_source = nullptr;
    const char* m_next = nullptr;
    std::uint64_t m_left;
    std::uint32_t m_longestList = UINT32_MAX;
    bool m_isIntact = true;
};

} // namespace dihedral
