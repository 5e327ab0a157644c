#include <Dihedral/Engine/Geometry/Shapes.h>
#include <Dihedral/Graphics/Extension.h>
#include <Dihedral/Graphics/Graphics.h>
#include <Dihedral/Graphics/cEnvironment.h>
#include <Dihedral/Shaders/Surroundings.h>

#include <cmath>

namespace dihedral {

cResult cEnvironment::Initialize() {
    constexpr std::uint32_t width = 256;
    sImage studio;
    DIHEDRAL_TRY(PaintPanorama(width, StudioLight, studio));
    return Initialize(studio, width);
}

cResult cEnvironment::Initialize(const sImage& panorama, std::uint32_t width) {
    return Extension::RunCallOnAnyThread("cEnvironment::Initialize", [&]() -> cResult {
        cEnvironment made;
        sImage filtered;
        DIHEDRAL_TRY(PrefilterPanorama(panorama, width, filtered));
        DIHEDRAL_TRY(made.m_map.Initialize(filtered, "Environment"));
        DIHEDRAL_TRY(made.m_quad.Initialize(GeometryFactory::GenerateFullscreenQuad(), "Background"));
        cRenderState state = cRenderState::Background();
        for (cMaterial& background : made.m_backgrounds) {
            cEffect effect;
            DIHEDRAL_TRY(effect.Initialize({.shader = Shaders::Surroundings, .renderState = state}));
            DIHEDRAL_TRY(background.Initialize(effect));
            state.depthTest = eCompare::GreaterEqual;
        }
        *this = std::move(made);
        return {};
    });
}

cResult cEnvironment::Load(const std::filesystem::path& path) {
    sImage panorama;
    DIHEDRAL_TRY(ReadImage(path, panorama));
    return Initialize(panorama).Within(path);
}

void cEnvironment::Submit(float strength, float turn) const {
    if (!IsInitialized())
        return Extension::ReportFailure("cEnvironment::Submit",
                                        cResult::Failure(Checks::notInitialized, "the environment is not initialised"));
    if (!(strength >= 0) || !std::isfinite(strength + turn))
        return Extension::ReportFailure(
            "cEnvironment::Submit",
            cResult::Failure(eResult::InvalidArgument, "the strength is ", strength, " and the turn ", turn));
    // To the shader, exactly 0 means that there is no environment.
    Graphics::SubmitConstants(
        Shaders::SurroundingsEnvironment{.strength = std::max(strength, 1e-20f),
                                         .roughestMip = static_cast<float>(m_map.Shape().mips - 1),
                                         .turn = turn});
    Graphics::SubmitTexture("environmentMap", m_map, {.wrapV = eWrap::Clamp});
}

void cEnvironment::Withdraw() {
    Graphics::SubmitConstants(Shaders::SurroundingsEnvironment{});
    Graphics::SubmitTexture("environmentMap", cTexture());
}

void cEnvironment::DrawBackground(float blur, bool hasReversedDepth) const {
    Extension::DrawPart(m_backgrounds[hasReversedDepth ? 1 : 0], m_quad, {.color = glm::vec4(blur)},
                        Extension::eDrawTurn::InOrder);
}

} // namespace dihedral
