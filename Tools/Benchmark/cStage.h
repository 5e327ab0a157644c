#pragma once

#include "Measurements.h"
#include "cContest.h"

namespace dihedral::Benchmark {

constexpr double mebibyte = 1 << 20;

/// A new device with one effect, for measurements that make and draw meshes of their own.
class cStage {
public:
    /// Each object of the scene has a mesh of this shape to itself.
    cStage(std::uint32_t objects, eShape shape)
        : m_scene({.objects = objects, .meshes = onePerObject, .shape = shape, .cellPixels = 16}) {}

    /// Draws a frame, so that the driver has compiled the effect.
    cResult Initialize(eApi api, sReport& report) {
        DIHEDRAL_TRY(m_device.Initialize(api));
        report.renderer = Graphics::Device().renderer;
        DIHEDRAL_TRY(m_device.DrawFrame());
        return m_device.WaitForGpu();
    }

    /// Gives `mesh` the contents of one of the scene's, which repeat.
    cResult Create(cMesh& mesh, std::size_t index) const {
        return mesh.Initialize(m_scene.meshes[0][index % m_scene.looks.size()]);
    }

    /// A frame with the meshes in the places of the scene's first objects.
    cResult DrawFrame(std::span<const cMesh> meshes) const {
        Graphics::SubmitCamera(m_scene.view, m_scene.projection);
        m_device.Material(0).Bind();
        for (std::size_t i = 0; i < meshes.size(); ++i)
            meshes[i].Draw(m_scene.placements[i].transform, m_scene.placements[i].color);
        return Graphics::RenderFrame();
    }

    cResult DrawAndRead(std::span<const cMesh> meshes, sImage& picture) const {
        DIHEDRAL_TRY(DrawFrame(meshes));
        return Graphics::ReadFrame(picture);
    }

    /// Fails unless the meshes give the picture that `expected` holds, if the rasteriser is on.
    cResult CheckMeshes(std::span<const cMesh> meshes, const sImage& expected, const sSchedule& schedule) const {
        sImage picture;
        DIHEDRAL_TRY(DrawAndRead(meshes, picture));
        return schedule.isCpuOnly ? cResult{} : CheckPicture(expected, picture);
    }

private:
    sScene m_scene;
    sScene m_oneCube{{.objects = 1, .cellPixels = 16}};
    cDihedralContender m_device{m_oneCube};
};

} // namespace dihedral::Benchmark
