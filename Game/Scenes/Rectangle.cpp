// The least that draws: one effect, one mesh and no camera.

#include "Scenes.h"

#include <Dihedral/Dihedral.h>
#include <Shaders/Rectangle.h>

namespace mygame {
namespace {

using namespace dihedral;

class cRectangleScene final : public iScene {
public:
    cResult Initialize(const sOptions& /*options*/) override {
        // Counter-clockwise. The mesh turns the triangles round for an API that wants them clockwise.
        const sMeshData rectangle{.vertices = {{{0, 0, 0}}, {{1, 0, 0}}, {{1, 1, 0}}, {{0, 1, 0}}},
                                  .indices = {0, 1, 2, 0, 2, 3}};
        DIHEDRAL_TRY(m_mesh.Initialize(rectangle, "Rectangle"));
        return m_effect.Initialize({.name = "Changing colour", .shader = Shaders::Rectangle});
    }

    cResult Draw(const sMoment& /*moment*/) override {
        m_effect.Bind();
        m_mesh.Draw();
        return {};
    }

private:
    cEffect m_effect;
    cMesh m_mesh;
};

} // namespace

std::unique_ptr<iScene> CreateRectangleScene() {
    return std::make_unique<cRectangleScene>();
}

} // namespace mygame
