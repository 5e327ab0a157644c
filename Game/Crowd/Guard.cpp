#include "../Scenery/Maths.h"
#include "Art.h"

#include <Dihedral/Engine/Geometry/Shapes.h>
#include <Dihedral/Engine/Scenes/SceneOperations.h>

#include <glm/gtc/quaternion.hpp>

namespace mygame::crowd {

using namespace dihedral;

namespace {

// Each right limb comes two after its left one.
enum eJoint : std::uint16_t { Hips, Chest, Head, Arm, Forearm, Leg = 7, Shin, JointCount = 11 };

// A pose as each joint's angles about x, y and z, and how far the hips rise.
struct sStance {
    std::array<glm::vec3, JointCount> angles{};
    float lift = 0;
};

// `beat` goes once round in each cycle.
sStance Walk(float beat) {
    sStance stance{.lift = 0.03f * std::cos(2 * beat) - 0.03f};
    stance.angles[Chest] = {0.05f, 0.18f * std::sin(beat), 0};
    stance.angles[Head].y = -0.14f * std::sin(beat);
    for (const int right : {0, 2}) {
        const float side = right != 0 ? -1 : 1, swing = side * std::sin(beat);
        stance.angles[Leg + right].x = 0.6f * swing - 0.1f;
        stance.angles[Shin + right].x = 0.1f + std::max(-0.9f * side * std::cos(beat + 0.5f), 0.0f);
        stance.angles[Arm + right] = {-0.7f * swing, 0, 0.2f * side};
        stance.angles[Forearm + right].x = -0.55f - 0.3f * swing;
    }
    return stance;
}

sStance Cheer(float beat) {
    const float crouch = std::max(-std::sin(beat), 0.0f);
    sStance stance{.lift = 0.28f * std::max(std::sin(beat), 0.0f) - 0.1f * crouch};
    stance.angles[Head].x = -0.25f;
    for (const int right : {0, 2}) {
        const float side = right != 0 ? -1 : 1;
        stance.angles[Leg + right] = {-0.6f * crouch, 0, 0.08f * side};
        stance.angles[Shin + right].x = 1.2f * crouch;
        stance.angles[Arm + right].z = side * (2.1f + 0.4f * std::sin(beat));
        stance.angles[Forearm + right].z = side * (0.2f + 0.6f * crouch);
    }
    return stance;
}

sStance Dance(float beat) {
    const float sway = std::sin(beat);
    sStance stance{.lift = -0.03f * sway * sway};
    stance.angles[Hips] = {0, 0.5f * sway, 0.08f * sway};
    stance.angles[Chest].z = -0.25f * sway;
    for (const int right : {0, 2}) {
        const float side = right != 0 ? -1 : 1, kick = std::max(side * sway, 0.0f);
        stance.angles[Leg + right] = {-0.9f * kick, 0, 0.1f * side};
        stance.angles[Shin + right].x = 1.1f * kick;
        stance.angles[Arm + right].z = side * 1.4f + 0.7f * sway;
        stance.angles[Forearm + right].z = side * 0.5f + 0.6f * sway;
    }
    return stance;
}

sClip RecordClip(const char* name, float duration, sStance (*stanceAt)(float), glm::vec3 hips) {
    constexpr std::uint32_t keys = 25;
    sClip clip{name, duration};
    for (std::uint32_t key = 0; key < keys; ++key)
        clip.times.push_back(duration * Share(key, keys - 1));
    for (std::uint32_t track = 0; track <= JointCount; ++track) {
        const bool isLift = track == JointCount;
        clip.tracks.push_back({isLift ? 0 : track,
                               isLift ? eTrackTarget::Translation : eTrackTarget::Rotation,
                               eInterpolation::Linear,
                               {0, keys},
                               static_cast<std::uint32_t>(clip.values.size())});
        for (const float time : clip.times) {
            const sStance stance = stanceAt(fullTurn * time / duration);
            if (isLift) {
                clip.values.insert(clip.values.end(), {hips.x, hips.y + stance.lift, hips.z});
            } else {
                const glm::quat turn(stance.angles[track]);
                clip.values.insert(clip.values.end(), {turn.x, turn.y, turn.z, turn.w});
            }
        }
    }
    return clip;
}

sRigData MakeSkeleton() {
    struct sBone {
        const char* name;
        std::uint32_t parent;
        glm::vec3 place;
    };
    const sBone bones[] = {{"Hips", noIndex, {0, 0.66f, 0}},
                           {"Chest", Hips, {0, 0.85f, 0}},
                           {"Head", Chest, {0, 1.18f, 0}},
                           {"Arm.L", Chest, {0.25f, 1.1f, 0}},
                           {"Forearm.L", Arm, {0.25f, 0.87f, 0}},
                           {"Arm.R", Chest, {-0.25f, 1.1f, 0}},
                           {"Forearm.R", Arm + 2, {-0.25f, 0.87f, 0}},
                           {"Leg.L", Hips, {0.11f, 0.62f, 0}},
                           {"Shin.L", Leg, {0.11f, 0.34f, 0}},
                           {"Leg.R", Hips, {-0.11f, 0.62f, 0}},
                           {"Shin.R", Leg + 2, {-0.11f, 0.34f, 0}}};
    sRigData rig{.skins = {sSkin{}}};
    for (const auto& [name, parent, place] : bones) {
        rig.skins[0].joints.push_back(static_cast<std::uint32_t>(rig.nodes.size()));
        rig.skins[0].inverseBinds.push_back(sAffine::Of(Place(-place)));
        rig.nodes.push_back({name, parent, {parent == noIndex ? place : place - bones[parent].place}});
    }
    rig.nodes.push_back({.name = "Guard", .primitives{0, 2}, .skin = 0});
    rig.clips = {RecordClip("Walk", 1, Walk, bones[Hips].place), RecordClip("Cheer", 0.8f, Cheer, bones[Hips].place),
                 RecordClip("Dance", 1.3f, Dance, bones[Hips].place)};
    return rig;
}

// The vertices that have no joint yet follow `upper`, and bend over to `lower` around the height `knee`.
void Bind(sPrimitiveData& primitive, int upper, int lower = 0, float knee = -1) {
    primitive.jointCount = JointCount;
    for (std::size_t i = primitive.motions.size(); i < primitive.vertices.size(); ++i) {
        const float share = glm::smoothstep(knee - 0.07f, knee + 0.07f, primitive.vertices[i].position.y);
        const auto weight = static_cast<std::uint16_t>(share * 0xFFFF);
        primitive.motions.push_back({{static_cast<std::uint16_t>(upper), static_cast<std::uint16_t>(lower)},
                                     {weight, static_cast<std::uint16_t>(0xFFFF - weight)}});
    }
}

sMeshData Turned(std::initializer_list<glm::vec2> profile, int sectors) {
    return GeometryFactory::GenerateRevolution(profile, sectors);
}

} // namespace

void AddShape(sPrimitiveData& primitive, const sMeshData& shape, const glm::mat4& place, glm::vec3 color) {
    const glm::mat3 forNormals = glm::transpose(glm::inverse(glm::mat3(place)));
    for (const std::uint32_t index : shape.indices)
        primitive.indices.push_back(static_cast<std::uint32_t>(primitive.vertices.size()) + index);
    for (const sVertex& vertex : shape.vertices)
        primitive.vertices.push_back(PackVertex({place * glm::vec4(vertex.position, 1),
                                                 glm::normalize(forNormals * vertex.normal),
                                                 {color, 1},
                                                 vertex.uv,
                                                 vertex.tangent}));
}

sSceneData MakeGuard(std::uint32_t number) {
    const glm::vec3 tunic = 0.8f * Palette(Share(number, 6)), leather(0.07f, 0.035f, 0.02f), gold(1, 0.7f, 0.28f);
    const glm::vec3 skin =
        glm::mix(glm::vec3(0.8f, 0.5f, 0.34f), glm::vec3(0.24f, 0.11f, 0.06f), Share(number * 5 % 12, 12));
    const glm::vec3 armour = number / 6 == 0 ? glm::vec3(0.75f, 0.77f, 0.8f) : gold;
    const sMeshData ball = GeometryFactory::GenerateSphere(6, 4), block = GeometryFactory::GenerateCube();
    sPrimitiveData cloth, metal{.material = 1};

    AddShape(
        cloth,
        Turned({{0, 0.52f}, {0.26f, 0.5f}, {0.26f, 0.5f}, {0.2f, 0.76f}, {0.23f, 1.02f}, {0.17f, 1.15f}, {0, 1.19f}},
               10),
        Place({0, 0, 0}, {1, 1, 0.8f}), tunic);
    AddShape(cloth, Turned({{0.22f, 0.72f}, {0.215f, 0.8f}}, 10), Place({0, 0, 0}, {1, 1, 0.8f}), leather);
    Bind(cloth, Chest, Hips, 0.85f);
    AddShape(cloth, GeometryFactory::GenerateSphere(10, 6), Place({0, 1.36f, 0}, glm::vec3(0.22f)), skin);
    AddShape(cloth, ball, Place({0, 1.7f, -0.04f}, {0.045f, 0.13f, 0.2f}), tunic);
    for (const float x : {-0.08f, 0.08f})
        AddShape(cloth, block, Place({x, 1.35f, 0.19f}, {0.035f, 0.06f, 0.03f}), glm::vec3(0.005f));
    AddShape(metal,
             Turned({{0.2f, 0},
                     {0.29f, 0},
                     {0.29f, 0},
                     {0.235f, 0.04f},
                     {0.235f, 0.04f},
                     {0.2f, 0.14f},
                     {0.12f, 0.21f},
                     {0, 0.23f}},
                    12),
             Place({0, 1.42f, -0.01f}, glm::vec3(1), -0.2f, {1, 0, 0}), armour);
    Bind(cloth, Head);
    Bind(metal, Head);

    for (const int right : {0, 2}) {
        const float side = right != 0 ? -1 : 1;
        AddShape(cloth, Turned({{0.055f, 0.68f}, {0.062f, 0.8f}, {0.066f, 0.94f}, {0.07f, 1.1f}}, 6),
                 Place({0.25f * side, 0, 0}), tunic);
        AddShape(cloth, ball, Place({0.25f * side, 0.64f, 0}, glm::vec3(0.075f)), skin);
        Bind(cloth, Arm + right, Forearm + right, 0.87f);
        AddShape(metal, ball, Place({0.25f * side, 1.09f, 0}, {0.115f, 0.1f, 0.115f}), armour);
        Bind(metal, Arm + right);
        AddShape(cloth, Turned({{0.065f, 0.08f}, {0.07f, 0.27f}, {0.078f, 0.41f}, {0.09f, 0.62f}}, 6),
                 Place({0.11f * side, 0, 0}), {0.6f, 0.54f, 0.44f});
        AddShape(cloth, ball, Place({0.11f * side, 0.08f, 0.04f}, {0.1f, 0.1f, 0.16f}), leather);
        Bind(cloth, Leg + right, Shin + right, 0.34f);
    }
    return {MakeSkeleton(),
            {cloth, metal},
            {{.name = "Cloth", .metallic = 0, .roughness = 0.65f}, {.name = "Armour", .roughness = 0.3f}}};
}

} // namespace mygame::crowd
