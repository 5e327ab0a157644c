#pragma once

#include "Pictures.h"
#include "Results.h"
#include "cLogWatch.h"

#include <Dihedral/Dihedral.h>

#include <functional>
#include <utility>
#include <vector>

namespace dihedral::tests {

/// The width and height of the shared window, and of targets unless a test says otherwise.
constexpr int side = 16;

/// What --api chose.
eApi TestedApi();
/// The tested API with debugging on, vsync off and a shader cache that lasts for this run.
sGraphicsDescriptor TestSettings();

/// The fixture of most tests: Graphics on a headless window of `side` pixels, which tests share. Each starts with no
/// camera, time 0, a black clear, batching on and the default lights. A test withdraws any texture or buffer that it
/// submits. It may clean Graphics up, and the next test then gets a new device.
class cGraphicsTest {
public:
    cGraphicsTest();
    cGraphicsTest(const cGraphicsTest&) = delete;
    cGraphicsTest& operator=(const cGraphicsTest&) = delete;
    ~cGraphicsTest();

    cLogWatch log;
    cWindow& window;
};

/// The fixture of tests that initialise Graphics themselves. It starts and ends with Graphics cleaned up.
class cOwnDeviceTest {
public:
    cOwnDeviceTest();
    cOwnDeviceTest(const cOwnDeviceTest&) = delete;
    cOwnDeviceTest& operator=(const cOwnDeviceTest&) = delete;
    ~cOwnDeviceTest();

    void Start(const sGraphicsDescriptor& settings = TestSettings(),
               const sWindowDescriptor& descriptor = {.width = side, .height = side, .headless = true});

    cLogWatch log;
    cWindow window;
};

/// For the end of the program.
void CleanUpSharedDevice();

/// Keeps a shader that is slow to compile for as long as the shared device lasts.
const cShader& KeepCompiled(const cShader& shader);

// Each of these ends the test if it fails.
cEffect MakeEffect(const cShader& shader = Shaders::Unlit, const cRenderState& state = {});
cMaterial MakeMaterial(const cShader& shader = Shaders::Unlit, const cRenderState& state = {});
cMesh MakeMesh(const sMeshData& mesh = GeometryFactory::GenerateFullscreenQuad());
cMesh MakeMesh(const sMeshDescriptor& descriptor);
cTexture MakeTexture(const sTextureDescriptor& descriptor);
cBuffer MakeBuffer(const sBufferDescriptor& descriptor);
cRenderTarget MakeTarget(eFormat color = eFormat::RGBA8, eFormat depth = eFormat::None, std::uint32_t samples = 1);
/// RenderFrame, then ReadFrame.
sImage ShowFrame();
sImage ReadTexture(const cTexture& texture, std::uint32_t mip = 0, std::uint32_t layer = 0);
/// Runs `draw` in a pass, and reads the target's first colour texture.
sImage DrawInto(const cRenderTarget& target, const std::function<void()>& draw);

/// Makes the full-screen quad cover exactly `area` of a square target, with no camera.
glm::mat4 Covering(const sRectangle& area, float depth = 0, int targetSide = side);
/// Rectangles of colour, painted in order over a background.
Painter Rectangles(const glm::vec4& background, std::vector<std::pair<sRectangle, glm::vec4>> rectangles);

} // namespace dihedral::tests
