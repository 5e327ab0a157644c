// 2,000 characters, each in a pose of its own and each with one Draw, parade round a fountain.

#include "../Scenery/Maths.h"
#include "../Scenes/Scenes.h"
#include "Art.h"

#include <Dihedral/Dihedral.h>

namespace mygame {
namespace {

using namespace dihedral;

constexpr glm::vec3 toEveningSun(-0.72f, 0.5f, 0.48f);

glm::vec3 EveningSky(glm::vec3 direction) {
    const float height = std::max(direction.y, 0.0f), sunward = std::max(glm::dot(direction, toEveningSun), 0.0f);
    const glm::vec3 sky =
        glm::mix(glm::vec3(0.95f, 0.8f, 0.7f), glm::vec3(0.13f, 0.32f, 0.75f), 1 - std::exp(-14 * height));
    return glm::mix(glm::vec3(0.24f, 0.17f, 0.12f), sky + glm::vec3(2.2f, 1.4f, 0.6f) * std::pow(sunward, 12.0f),
                    glm::smoothstep(-0.08f, 0.0f, direction.y));
}

// The first whose name holds `word`, or else any.
std::uint32_t ClipLike(const cRig& rig, std::string_view word, std::uint32_t any) {
    const std::vector<sClip>& clips = rig.Data().clips;
    for (std::uint32_t i = 0; i < clips.size(); ++i)
        if (clips[i].name.find(word) != std::string::npos)
            return i;
    return clips.empty() ? noIndex : any % static_cast<std::uint32_t>(clips.size());
}

class cCrowdScene final : public iScene {
public:
    cResult Initialize(const sOptions& options) override {
        constexpr std::uint32_t mostCharacters = 100'000;
        const std::uint32_t count = options.objects.value_or(2000);
        if (count > mostCharacters)
            return cResult::Failure(eResult::LimitExceeded, "the crowd takes at most ", mostCharacters, " --objects");
        m_models.clear();
        if (!options.model.empty())
            DIHEDRAL_TRY(m_models.emplace_back().Load(options.model));
        for (std::uint32_t i = 0; options.model.empty() && i < 12; ++i)
            DIHEDRAL_TRY(m_models.emplace_back().InitializeScene(crowd::MakeGuard(i), "Guard"));
        DIHEDRAL_TRY(Gather(count));

        sSceneData courtyard;
        cPose lamps;
        DIHEDRAL_TRY(crowd::MakeCourtyard(m_radius, courtyard));
        DIHEDRAL_TRY(m_courtyard.InitializeScene(courtyard, "Courtyard"));
        DIHEDRAL_TRY(lamps.Initialize(m_courtyard.Rig()));
        m_lighting = {.sunDirection = -toEveningSun, .sunColor{1.5f, 1.13f, 0.72f}};
        AddSceneLights(lamps, glm::mat4(1), m_lighting);

        sImage sky;
        DIHEDRAL_TRY(PaintPanorama(128, EveningSky, sky));
        DIHEDRAL_TRY(m_sky.Initialize(sky, 128));
        return m_shadows.Initialize(
            {.distance = 2.1f * m_radius, .cascades = 3, .size = options.height > 720 ? 2048u : 1024u, .ratio = 0.42f});
    }

    cResult Draw(const sMoment& moment) override {
        for (sCharacter& character : m_characters) {
            const float angle = character.angle + character.pace * moment.time / character.radius;
            const float facing = character.pace == 0 ? 0 : std::copysign(fullTurn / 4, character.pace);
            character.transform = Place(OnCircle(angle, character.radius), glm::vec3(character.size), angle + facing);
            if (character.clip != noIndex)
                DIHEDRAL_TRY(character.pose.Sample(character.clip, moment.time + character.delay));
        }

        const cCamera camera = SceneCamera(moment, OnCircle(0.02f * moment.time, m_radius - 1, 8), {0, -0.6f, 0});
        m_shadows.Draw(camera, Share(moment.size.x, moment.size.y), -toEveningSun, [&] {
            m_courtyard.DrawShadow();
            for (const sCharacter& character : m_characters)
                character.model->DrawShadow(character.transform, character.pose);
        });
        Graphics::SubmitConstants(m_lighting);
        m_sky.Submit(0.8f);
        m_courtyard.Draw();
        for (const sCharacter& character : m_characters)
            character.model->Draw(character.transform, character.pose);
        m_sky.DrawBackground();
        return {};
    }

private:
    struct sCharacter {
        const cModel* model = nullptr;
        std::uint32_t clip = noIndex;
        float radius = 0;
        float angle = 0;
        float pace = 0; // along its ring, in units a second
        float delay = 0;
        float size = 1;
        cPose pose{};
        glm::mat4 transform{1};
    };

    // In rings, which in turn cheer, dance, and walk each way.
    cResult Gather(std::uint32_t count) {
        cRandom random(7);
        const float size = m_models.size() > 1 ? 1 : 1.3f / std::max(m_models[0].BoundingSphere().w, 1e-20f);
        m_characters.clear();
        m_radius = 6;
        for (std::uint32_t ring = 0; m_characters.size() < count; ++ring) {
            const std::uint32_t band = ring / 2 % 4;
            const auto places = static_cast<std::uint32_t>(fullTurn * m_radius / 1.25f);
            for (std::uint32_t i = 0; i < places && m_characters.size() < count; ++i) {
                const auto any = static_cast<std::uint32_t>(random.Between(0, 1200));
                const cModel& model = m_models[(ring / 2 * 5 % 6 + any % 2 * 6) % m_models.size()];
                m_characters.push_back(
                    {.model = &model,
                     .clip = ClipLike(model.Rig(), std::array{"Cheer", "Walk", "Dance", "Walk"}[band], any),
                     .radius = m_radius + random.Between(-0.15f, 0.15f),
                     .angle = fullTurn * (Share(i, places) + random.Between(-0.2f, 0.2f) / static_cast<float>(places)),
                     .pace = std::array{0.0f, 1.2f, 0.0f, -1.2f}[band],
                     .delay = random.Between(0, 10),
                     .size = size * random.Between(0.9f, 1.08f)});
                DIHEDRAL_TRY(m_characters.back().pose.Initialize(model.Rig()));
            }
            m_radius += ring % 2 == 0 ? 1.1f : 2.7f;
        }
        m_radius = std::max(m_radius + 3, 24.0f);
        return {};
    }

    std::vector<cModel> m_models;
    std::vector<sCharacter> m_characters;
    cModel m_courtyard;
    float m_radius = 0;
    Shaders::LitLighting m_lighting;
    cEnvironment m_sky;
    cSunShadows m_shadows;
};

} // namespace

std::unique_ptr<iScene> CreateCrowdScene() {
    return std::make_unique<cCrowdScene>();
}

} // namespace mygame
