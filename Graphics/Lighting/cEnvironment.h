#pragma once

#include <Dihedral/Engine/Images/Panoramas.h>
#include <Dihedral/Graphics/cMaterial.h>
#include <Dihedral/Graphics/cMesh.h>

#include <array>

namespace dihedral {

/// Light from all around, which physically based materials reflect. Filtering it takes a moment, so make it while
/// loading.
class cEnvironment {
public:
    /// The built-in studio.
    cResult Initialize();
    /// Panoramas.h describes a panorama, and the `width` that reflections get.
    cResult Initialize(const sImage& panorama, std::uint32_t width = 512);
    /// A panorama in an .hdr file, or in any other that ReadImage takes.
    cResult Load(const std::filesystem::path& path);
    bool IsInitialized() const { return m_map.IsInitialized(); }

    /// Lights the draws that follow, in this frame and later ones. `turn` is in radians about Y.
    void Submit(float strength = 1, float turn = 0) const;
    /// Goes back to the sky and ground colours of the Lighting block.
    static void Withdraw();
    /// Shows the submitted environment behind everything; draw it after solid objects. `blur` is from 0 to 1.
    void DrawBackground(float blur = 0, bool hasReversedDepth = false) const;

private:
    cTexture m_map;
    cMesh m_quad;
    std::array<cMaterial, 2> m_backgrounds; // for usual and reversed depth
};

} // namespace dihedral
