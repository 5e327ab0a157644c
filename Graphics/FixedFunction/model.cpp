#include "model.h"

#include "FixedFunctionDraw.h"

#include <Dihedral/Engine/Formats/ModelFiles.h>
#include <Dihedral/Engine/Log.h>

namespace engine {

Model::Model(const std::string& filepath) {
    Load(filepath);
}

void Model::Load(const std::string& filepath) {
    using namespace dihedral;
    *this = {};
    const cResult result = CatchOutOfMemory([&]() -> cResult {
        sModelData model;
        DIHEDRAL_TRY(ReadModel(PathFromUtf8(filepath), model, {.format = eModelFormat::Obj, .positionsOnly = true}));
        m_coordinates.reserve(3 * model.mesh.vertices.size());
        for (const sVertex& vertex : model.mesh.vertices)
            m_coordinates.insert(m_coordinates.end(), {vertex.position.x, vertex.position.y, vertex.position.z});
        m_indices = std::move(model.mesh.indices);
        return {};
    });
    if (!result)
        Log(eLogLevel::Error, result.Message());
}

void Model::Draw() const {
    if (!m_indices.empty())
        dihedral::DrawFixedFunction(m_coordinates, m_indices);
}

} // namespace engine
