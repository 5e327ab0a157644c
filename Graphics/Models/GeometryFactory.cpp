#include <Dihedral/Engine/Log.h>
#include <Dihedral/Graphics/GeometryFactory.h>

namespace dihedral::GeometryFactory {
namespace {

std::unique_ptr<cMesh> UploadShape(const sMeshData& shape, std::string_view name) {
    std::unique_ptr<cMesh> mesh;
    const cResult result = CatchOutOfMemory([&] {
        if (shape.indices.empty())
            return cResult::Failure(eResult::OutOfMemory, "out of memory for the shape ", name);
        mesh = std::make_unique<cMesh>();
        return mesh->Initialize(shape, name);
    });
    if (result)
        return mesh;
    Log(eLogLevel::Error, result.Message());
    return nullptr;
}

} // namespace

std::unique_ptr<cMesh> CreateTriangle() {
    return UploadShape(GenerateTriangle(), "Triangle");
}

std::unique_ptr<cMesh> CreateQuad() {
    return UploadShape(GenerateQuad(), "Quad");
}

std::unique_ptr<cMesh> CreateFullscreenQuad() {
    return UploadShape(GenerateFullscreenQuad(), "Fullscreen quad");
}

std::unique_ptr<cMesh> CreateCube() {
    return UploadShape(GenerateCube(), "Cube");
}

std::unique_ptr<cMesh> CreateSphere(int sectors, int stacks) {
    return UploadShape(GenerateSphere(sectors, stacks), "Sphere");
}

} // namespace dihedral::GeometryFactory
