#pragma once

#include <Dihedral/Engine/Geometry/Shapes.h>
#include <Dihedral/Graphics/cMesh.h>

#include <memory>

/// Meshes of the Generate functions' shapes, ready to draw. On failure, such as before Graphics::Initialize, they log
/// why and return null.
namespace dihedral::GeometryFactory {

std::unique_ptr<cMesh> CreateTriangle();
std::unique_ptr<cMesh> CreateQuad();
std::unique_ptr<cMesh> CreateFullscreenQuad();
std::unique_ptr<cMesh> CreateCube();
std::unique_ptr<cMesh> CreateSphere(int sectors = 20, int stacks = 20);

} // namespace dihedral::GeometryFactory
