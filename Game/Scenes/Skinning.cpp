// An octopus whose arms are one skinned mesh. Each arm finds its bones through a per-object constant, so all eight
// share a draw call.

#include "../Scenery/Maths.h"
#include "../Scenery/cLandscape.h"
#include "Scenes.h"

#include <Shaders/Skinned.h>
#include <Shaders/SkinnedDepth.h>

#include <glm/ext/vector_uint4_sized.hpp>

#include <vector>

namespace mygame {
namespace {

using namespace dihedral;

constexpr std::uint32_t armCount = 8;
constexpr std::uint32_t bonesPerArm = 24;
constexpr float armLength = 5.6f;
constexpr float boneLength = armLength / (bonesPerArm - 1);

struct sSkinnedVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec4 color;
    glm::u8vec4 bones;
    glm::u8vec4 weights;
};

// At rest an arm points along +Y, with a bone every `boneLength` and its pale side towards +Z.
cResult InitializeArm(cMesh& mesh) {
    std::vector<glm::vec2> profile;
    for (int i = 0; i <= 92; ++i)
        profile.emplace_back(i == 92 ? 0 : glm::mix(0.42f, 0.03f, std::pow(Share(i, 92), 0.75f)),
                             armLength * Share(i, 92));
    const sMeshData shape = GeometryFactory::GenerateRevolution(profile, 24);

    std::vector<sSkinnedVertex> vertices;
    for (const sVertex& vertex : shape.vertices) {
        const float along = vertex.position.y / boneLength;
        const float bone = std::min(std::floor(along), bonesPerArm - 2.0f);
        const float weight = std::round(255 * (along - bone));
        const float paleness =
            glm::smoothstep(0.1f, 0.6f, vertex.normal.z) * (0.7f + 0.3f * std::cos(fullTurn * along));
        vertices.push_back({vertex.position,
                            vertex.normal,
                            {1, 0.7f, 0.5f, paleness},
                            {bone, bone + 1, 0, 0},
                            {255 - weight, weight, 0, 0}});
    }
    const sVertexLayout layout{{{"inPosition", eVertexFormat::Float3, offsetof(sSkinnedVertex, position)},
                                {"inNormal", eVertexFormat::Float3, offsetof(sSkinnedVertex, normal)},
                                {"inColor", eVertexFormat::Float4, offsetof(sSkinnedVertex, color)},
                                {"inBones", eVertexFormat::Uint8x4, offsetof(sSkinnedVertex, bones)},
                                {"inWeights", eVertexFormat::UNorm8x4, offsetof(sSkinnedVertex, weights)}},
                               sizeof(sSkinnedVertex)};
    return mesh.Initialize({.name = "Arm", .vertices = vertices, .indices = shape.indices, .layout = &layout});
}

// Each matrix takes a vertex from its place at rest to where its bone has carried it.
std::array<glm::mat4, std::size_t{armCount} * bonesPerArm> PoseArms(float time) {
    std::array<glm::mat4, std::size_t{armCount} * bonesPerArm> bones{};
    for (std::uint32_t arm = 0; arm < armCount; ++arm) {
        const float phase = 1.3f * time + 2.4f * static_cast<float>(arm);
        glm::mat4 joint(1);
        for (std::uint32_t bone = 0; bone < bonesPerArm; ++bone) {
            const float along = Share(bone, bonesPerArm);
            const float curl = 0.09f + 0.6f * std::pow(along, 4.0f) + 0.17f * along * std::sin(phase - 7 * along);
            joint = glm::rotate(glm::rotate(joint, -curl, {1, 0, 0}), 0.1f * along * std::cos(phase - 5 * along),
                                {0, 0, 1});
            bones[arm * bonesPerArm + bone] = glm::translate(joint, {0, -boneLength * static_cast<float>(bone), 0});
            joint = glm::translate(joint, {0, boneLength, 0});
        }
    }
    return bones;
}

class cSkinningScene final : public iScene {
public:
    cResult Initialize(const sOptions& /*options*/) override {
        DIHEDRAL_TRY(InitializeArm(m_arm));
        DIHEDRAL_TRY(m_ball.Initialize(GeometryFactory::GenerateSphere(48, 24), "Ball"));
        DIHEDRAL_TRY(m_bones.Initialize({.name = "Bones", .contents = PoseArms(0)}));
        DIHEDRAL_TRY(m_lit.Initialize({.shader = Shaders::Lit}));
        DIHEDRAL_TRY(m_skinned.Initialize({.shader = Shaders::Skinned}));
        DIHEDRAL_TRY(m_skinnedDepth.Initialize({.shader = Shaders::SkinnedDepth}));
        return m_landscape.Initialize({.sky = {.zenith{0.01f, 0.16f, 0.26f},
                                               .horizon{0.004f, 0.06f, 0.13f},
                                               .glow{0.03f, 0.3f, 0.36f},
                                               .glowDirection{-0.2f, 0.3f, -1}},
                                       .ground{0.1f, 0.36f, 0.42f},
                                       .tile{0.13f, 0.42f, 0.46f},
                                       .radius = 15});
    }

    cResult Draw(const sMoment& moment) override {
        DIHEDRAL_TRY(m_bones.Update(PoseArms(moment.time)));
        Graphics::SubmitBuffer("Bones", m_bones);
        const glm::mat4 body =
            Place({0, 2.7f + 0.15f * std::sin(moment.time), 0}, glm::vec3(1), 0.4f * std::sin(0.3f * moment.time));
        m_landscape.Light({.sunDirection{0.35f, -0.85f, -0.45f},
                           .sunColor{0.95f, 0.92f, 0.8f},
                           .skyColor{0.18f, 0.32f, 0.42f},
                           .groundColor{0.16f, 0.24f, 0.3f}},
                          8, [&] { DrawOctopus(body, m_skinnedDepth); });

        Graphics::BeginPass({.name = "Octopus"});
        Graphics::SubmitCamera(SceneCamera(moment, {-2, 5, 12.5f}, {0, 2.2f, 0}));
        m_lit.Bind();
        DrawOctopus(body, m_skinned);
        m_landscape.Draw();
        Graphics::EndPass();
        return {};
    }

private:
    // The head takes the effect that is bound.
    void DrawOctopus(const glm::mat4& body, const cEffect& armEffect) const {
        const glm::vec4 skin(0.9f, 0.14f, 0.06f, 1);
        m_ball.Draw(body * Place({0, 1.2f, -0.25f}, {1.2f, 1.4f, 1.25f}, -0.35f, {1, 0, 0}), skin);
        m_ball.Draw(body * Place({0, 0.2f, 0}, glm::vec3(0.9f)), skin);
        for (const float side : {-1.0f, 1.0f}) {
            m_ball.Draw(body * Place({0.5f * side, 0.6f, 0.72f}, glm::vec3(0.32f)), {1, 0.95f, 0.85f, 1});
            m_ball.Draw(body * Place({0.5f * side, 0.62f, 0.9f}, glm::vec3(0.18f)), {0.005f, 0.005f, 0.01f, 1});
        }
        armEffect.Bind();
        for (std::uint32_t arm = 0; arm < armCount; ++arm) {
            const glm::mat4 shoulder = Place(glm::vec3(0), glm::vec3(1), fullTurn * Share(2 * arm + 1, 2 * armCount)) *
                                       Place({0, 0.1f, 0.4f}, glm::vec3(1), 2.6f, {1, 0, 0});
            m_arm.Draw(
                {.transform = body * shoulder, .color = skin, .constants = Shaders::SkinnedObject{arm * bonesPerArm}});
        }
    }

    cMesh m_arm;
    cMesh m_ball;
    cBuffer m_bones;
    cEffect m_lit;
    cEffect m_skinned;
    cEffect m_skinnedDepth;
    cLandscape m_landscape;
};

} // namespace

std::unique_ptr<iScene> CreateSkinningScene() {
    return std::make_unique<cSkinningScene>();
}

} // namespace mygame
