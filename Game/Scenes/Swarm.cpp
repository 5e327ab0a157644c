// The plain loop at scale: one Draw for each of 100,000 moving objects, which flow along a knot.

#include "../Scenery/Maths.h"
#include "../Scenery/cSky.h"
#include "Scenes.h"

#include <Dihedral/Engine/Formats/ModelFiles.h>

#include <vector>

namespace mygame {
namespace {

using namespace dihedral;

glm::vec3 Trefoil(float angle) {
    const float radius = 2.6f + 1.25f * std::cos(3 * angle);
    return {1.35f * radius * std::sin(2 * angle), radius * std::cos(2 * angle) - 0.3f, 1.5f * std::sin(3 * angle)};
}

// A frame that rides along the knot, with its Z along the way, and rolls as it goes.
glm::mat4 RideKnot(float angle, float roll) {
    const glm::vec3 along = glm::normalize(Trefoil(angle + 0.01f) - Trefoil(angle - 0.01f));
    const glm::vec3 side = glm::normalize(glm::cross(glm::vec3(0, 0, 1), along));
    const glm::mat4 frame(glm::vec4(side, 0), glm::vec4(glm::cross(along, side), 0), glm::vec4(along, 0),
                          glm::vec4(Trefoil(angle), 1));
    return glm::rotate(frame, roll, {0, 0, 1});
}

class cSwarmScene final : public iScene {
public:
    cResult Initialize(const sOptions& options) override {
        sModelData model{.mesh = GeometryFactory::GenerateCube()};
        if (!options.model.empty())
            DIHEDRAL_TRY(ReadModel(options.model, model));
        DIHEDRAL_TRY(m_model.Initialize(model, options.model.empty() ? "Cube" : ToUtf8(options.model.filename())));
        bool hasOwnColors = false;
        for (const sMaterialData& material : model.materials) {
            hasOwnColors |= !material.diffuseMap.path.empty() || material.diffuse != glm::vec3(material.diffuse.x);
            m_hasTransparentParts |= material.opacity < 1;
        }
        Scatter(options.objects.value_or(100'000), hasOwnColors ? 0.96f : 0.04f);
        return m_sky.Initialize(
            {.zenith{0.002f, 0.003f, 0.008f}, .horizon{0.002f, 0.003f, 0.008f}, .glow{0.014f, 0.02f, 0.055f}});
    }

    cResult Draw(const sMoment& moment) override {
        Graphics::SubmitCamera(SceneCamera(moment, OnCircle(0.35f * std::sin(0.2f * moment.time), 16.5f), {0, 0, 0}));
        Graphics::SubmitConstants(Shaders::LitLighting{
            .sunDirection{0.45f, -0.65f, -0.6f}, .sunColor{1.25f, 1.15f, 1}, .skyColor{0.25f, 0.3f, 0.42f}});

        Graphics::BeginPass({.name = "Swarm"});
        DrawMembers(moment.time, eModelParts::Solid);
        m_sky.Draw();
        if (m_hasTransparentParts)
            DrawMembers(moment.time, eModelParts::Transparent);
        Graphics::EndPass();
        return {};
    }

private:
    struct sMember {
        glm::vec3 offset; // from its flock
        glm::vec3 color;
    };

    // The trigonometry is done for each tumble and each flock, which leaves an object one matrix-vector product.
    void DrawMembers(float time, eModelParts parts) const {
        const glm::vec4 bounds = m_model.BoundingSphere();
        const float scale = bounds.w > 0 ? m_radius / bounds.w : 1;
        std::array<glm::mat4, 61> tumbles{};
        for (std::size_t i = 0; i < tumbles.size(); ++i) {
            const float share = Share(i, tumbles.size());
            const glm::mat4 turned = Place(glm::vec3(0), glm::vec3(scale * (1 - 0.4f * share)),
                                           (0.6f + share) * time + 40 * share, OnCircle(100 * share, 1, 1));
            tumbles[i] = glm::translate(turned, -glm::vec3(bounds));
        }

        const std::size_t flockSize = m_members.size() / 1024 + 1;
        for (std::size_t first = 0; first < m_members.size(); first += flockSize) {
            const float angle = fullTurn * Share(first, m_members.size()) + 0.06f * time;
            const glm::mat4 flock = RideKnot(angle, 5 * angle + 0.5f * time);
            for (std::size_t i = first; i < std::min(first + flockSize, m_members.size()); ++i) {
                glm::mat4 transform = tumbles[i % tumbles.size()];
                transform[3] += glm::vec4(glm::vec3(flock * glm::vec4(m_members[i].offset, 1)), 0);
                m_model.Draw(transform, glm::vec4(m_members[i].color, 1), parts);
            }
        }
    }

    // Five strands make a rope, with a few strays around it. The fewer the objects, the larger they are.
    void Scatter(std::uint32_t count, float paleness) {
        m_radius = std::min(7.5f * std::pow(static_cast<float>(count), -0.43f), 1.4f);
        m_members.resize(count);
        cRandom random;
        for (std::uint32_t i = 0; i < count; ++i) {
            const float strand = Share(i % 5, 5);
            const float spread = random.Between(0, 1);
            const float distance = 0.2f * std::sqrt(spread) + 0.55f * std::pow(spread, 50.0f);
            const glm::vec3 across =
                OnCircle(fullTurn * strand, 0.55f) + OnCircle(random.Between(0, fullTurn), distance);
            m_members[i].offset = {across.x, across.z, random.Between(-0.05f, 0.05f)};
            // Darkening the rope's core stands in for the shadows that the objects would cast on each other.
            const float light = 0.08f + 0.92f * glm::smoothstep(0.3f, 0.75f, glm::length(across));
            m_members[i].color = light * glm::mix(Palette(Share(i, count) + 0.12f * strand), glm::vec3(1), paleness);
        }
    }

    cModel m_model;
    cSky m_sky;
    std::vector<sMember> m_members;
    float m_radius = 1;
    bool m_hasTransparentParts = false;
};

} // namespace

std::unique_ptr<iScene> CreateSwarmScene() {
    return std::make_unique<cSwarmScene>();
}

} // namespace mygame
