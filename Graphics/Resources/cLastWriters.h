#pragma once

#include <Dihedral/Engine/Images/sImage.h>

#include <algorithm>
#include <vector>

namespace dihedral::Internal {

// Which target last wrote each mip and layer of a texture. A multisampled target tells from it whether its samples
// still match the texture. Until such a target calls Start, nothing is kept.
class cLastWriters {
public:
    // Stands for an update, generated mips or a compute shader.
    static constexpr std::uint64_t noTarget = 0;

    static std::uint64_t NewWriter() {
        static std::uint64_t last = noTarget;
        return ++last;
    }

    // The texture is not 3D.
    void Start(const sImageShape& shape) {
        m_writers.resize(std::size_t{shape.mips} * shape.Layers(), noTarget);
        m_layers = shape.Layers();
    }

    std::uint64_t Of(std::uint32_t mip, std::uint32_t layer) const { return m_writers[mip * m_layers + layer]; }
    void Note(std::uint32_t mip, std::uint32_t layer, std::uint64_t writer) {
        if (m_layers != 0)
            m_writers[mip * m_layers + layer] = writer;
    }
    // For every layer of the mips from `first` up to `end`.
    void NoteMips(std::uint32_t first, std::uint32_t end) {
        std::fill_n(m_writers.data() + std::size_t{first} * m_layers, (end - first) * m_layers, noTarget);
    }

private:
    std::vector<std::uint64_t> m_writers;
    std::uint32_t m_layers = 0;
};

} // namespace dihedral::Internal
