#include "cPainter.h"

#include "../Scenery/Materials.h"
#include "SeeThroughState.h"

#include <Dihedral/Dihedral.h>
#include <ViewerShaders/Ink.h>

namespace mygame::viewer {

using namespace dihedral;

namespace {

constexpr glm::vec3 backFaceColor{1, 0.02f, 0.45f};
constexpr glm::vec4 edgeColor{0.005f, 0.008f, 0.015f, 0.6f};
constexpr glm::vec4 normalColor{0.02f, 0.75f, 1, 1};
constexpr glm::vec4 bareEdgeColor{1, 0.55f, 0.05f, 1};

bool IsSeeThrough(const sSurface& surface) {
    return surface.isGlass || surface.material.opacity < 1;
}

} // namespace

cResult cPainter::Initialize() {
    DIHEDRAL_TRY(m_stage.Initialize());
    DIHEDRAL_TRY(m_dot.Initialize(GeometryFactory::GenerateIcosphere(1), "Dot"));
    for (std::size_t side = 0; side < m_glassSides.size(); ++side) {
        DIHEDRAL_TRY(InitializeMaterial(
            m_glassSides[side], Shaders::Glass,
            SeeThroughState(sBlend::Premultiplied(), side == 0 ? eCull::Front : eCull::Back), "Glass"));
        DIHEDRAL_TRY(m_glassSides[side].SetConstants(
            Shaders::GlassMaterial{.baseColor = glm::vec4(1), .refractiveIndex = 1.25f, .shininess = 220}));
    }

    cRenderState backsOnly = twoSidedState;
    backsOnly.cull = eCull::Front;
    DIHEDRAL_TRY(InitializeMaterial(m_backFaces, Shaders::Lit, backsOnly, "Back faces"));
    // It glows, so that it shows in any light and under any vertex colour.
    DIHEDRAL_TRY(m_backFaces.SetConstants(Shaders::LitMaterial{
        .baseColor = glm::vec4(0.6f * backFaceColor, 1), .specular = glm::vec3(0), .emissive = 0.25f * backFaceColor}));
    return MakeInks();
}

cResult cPainter::MakeInks() {
    cRenderState state = SeeThroughState(sBlend::Alpha(), eCull::None);
    DIHEDRAL_TRY(InitializeMaterial(m_normalInk, shaders::Ink, state, "Normals"));
    DIHEDRAL_TRY(InitializeMaterial(m_dotInk, shaders::Ink, state, "Dots"));
    state.wireframe = true;
    DIHEDRAL_TRY(InitializeMaterial(m_ink, shaders::Ink, state, "Edges"));
    state.cull = eCull::Front;
    return InitializeMaterial(m_backFaceInk, shaders::Ink, state, "Edges of back faces");
}

cResult cPainter::Paint(const cWorkspace& workspace, const cRenderTarget& target, bool isCoarse) {
    const sViewSettings& settings = workspace.settings;
    const glm::vec2 size = target.Size();
    const bool hasFaces = settings.style != eStyle::Wireframe;
    // Edges and normals are those of the triangles at rest.
    const bool isAtRest = settings.style != eStyle::Solid || settings.showsNormals;
    DIHEDRAL_TRY(m_normalInk.SetConstants(shaders::InkMaterial{.normalLength = settings.normalLength}));
    DIHEDRAL_TRY(m_stage.Light(workspace));
    Graphics::SubmitCamera(workspace.Orbit().View(settings.isOrthographic),
                           workspace.Orbit().Projection(size.x / size.y, settings.isOrthographic));

    Graphics::BeginPass({.name = "Models", .target = &target, .clearDepth = 0.0f, .order = eDrawOrder::Submission});
    m_stage.DrawBackdrop(settings);
    if (hasFaces) {
        for (const sPlacedModel& placed : workspace.Placed()) {
            if (placed.model->ShowsScene())
                placed.model->DrawScene(placed.transform, eModelParts::Solid, isAtRest);
            else
                DrawSolidParts(placed, settings.showsBackFaces, isCoarse);
        }
    }
    if (settings.showsFloor)
        m_stage.DrawFloor(workspace);

    // Sorting here, and not in a pass of its own, saves resolving the samples twice.
    std::vector<sPlacedModel> farthestFirst = workspace.Placed();
    const auto nearness = [back = workspace.Orbit().Axes()[2]](const sPlacedModel& placed) {
        return glm::dot(glm::vec3(placed.transform[3]), back);
    };
    std::stable_sort(farthestFirst.begin(), farthestFirst.end(),
                     [&](const sPlacedModel& a, const sPlacedModel& b) { return nearness(a) < nearness(b); });
    for (const sPlacedModel& placed : farthestFirst) {
        if (hasFaces && placed.model->ShowsScene())
            placed.model->DrawScene(placed.transform, eModelParts::Transparent, isAtRest);
        else if (hasFaces && !settings.showsBackFaces)
            DrawSeeThroughParts(placed, isCoarse);
        DrawLines(placed, settings, isCoarse);
        DrawBareEdges(placed);
    }
    Graphics::EndPass();
    return {};
}

void cPainter::DrawSolidParts(const sPlacedModel& placed, bool showsBackFaces, bool isCoarse) const {
    for (std::uint32_t i = 0; i < placed.model->Surfaces().size(); ++i) {
        if (showsBackFaces || !IsSeeThrough(placed.model->Surfaces()[i]))
            placed.model->DrawSubmesh(i, placed.transform, isCoarse);
    }
    if (showsBackFaces) {
        m_backFaces.Bind();
        placed.model->Mesh(isCoarse).Draw(placed.transform);
    }
}

void cPainter::DrawSeeThroughParts(const sPlacedModel& placed, bool isCoarse) const {
    const cMesh& mesh = placed.model->Mesh(isCoarse);
    for (std::uint32_t i = 0; i < placed.model->Surfaces().size(); ++i) {
        const sSurface& surface = placed.model->Surfaces()[i];
        if (surface.isGlass) {
            const glm::vec4 tint(surface.material.diffuse, surface.material.opacity);
            for (const cMaterial& side : m_glassSides) {
                side.Bind();
                mesh.Draw({.transform = placed.transform, .color = tint, .submesh = i});
            }
        } else if (IsSeeThrough(surface)) {
            placed.model->DrawSubmesh(i, placed.transform, isCoarse);
        }
    }
}

void cPainter::DrawLines(const sPlacedModel& placed, const sViewSettings& settings, bool isCoarse) const {
    const bool isWireframe = settings.style == eStyle::Wireframe;
    if (settings.style != eStyle::Solid) {
        m_ink.Bind();
        placed.model->Mesh(isCoarse).Draw(placed.transform,
                                          isWireframe ? glm::vec4(ContrastingGrey(settings), 0.35f) : edgeColor);
    }
    if (isWireframe && settings.showsBackFaces) {
        m_backFaceInk.Bind();
        placed.model->Mesh(isCoarse).Draw(placed.transform, glm::vec4(backFaceColor, 1));
    }
    if (settings.showsNormals) {
        m_normalInk.Bind();
        placed.model->NormalLines().Draw(placed.transform, normalColor);
    }
}

void cPainter::DrawBareEdges(const sPlacedModel& placed) const {
    constexpr std::size_t mostDots = 3000;
    const std::vector<sVertex>& ends = placed.model->Prepared().bareEdges;
    if (ends.empty())
        return;
    m_ink.Bind();
    placed.model->BareEdges().Draw(placed.transform, bareEdgeColor);
    m_dotInk.Bind();
    for (std::size_t i = 0; i < std::min(ends.size(), 2 * mostDots); i += 2) {
        const glm::vec3 place = placed.transform * glm::vec4(ends[i].position, 1);
        m_dot.Draw(glm::scale(glm::translate(glm::mat4(1), place), glm::vec3(0.018f)), bareEdgeColor);
    }
}

} // namespace mygame::viewer
