#pragma once

#include "RecordingBackend.h"
#include "Results.h"

#include <Dihedral/Dihedral.h>

namespace dihedral::tests {

using Calls = std::vector<std::string>;

/// Graphics on the recording back end, with a window of 16x16 pixels. A test fails if it breaks iBackend's contract.
class cRecordedTest {
public:
    cRecordedTest();
    cRecordedTest(const cRecordedTest&) = delete;
    cRecordedTest& operator=(const cRecordedTest&) = delete;
    ~cRecordedTest();

    static cMaterial MakeMaterial(const cRenderState& state = {}, const cShader& shader = Shaders::Unlit);
    static cMesh MakeMesh(const sMeshData& data = GeometryFactory::GenerateQuad());
    static cTexture MakeTexture(std::string_view name);
    /// Draws an object that sRecordedDraw::reds shows as `number`.
    static void Draw(const cMaterial& material, const cMesh& mesh, float number,
                     const glm::mat4& transform = glm::mat4(1));

    /// Forgets what has been recorded so far.
    void StartAfresh();
    /// Those of the calls that start with any of `prefixes`.
    Calls CallsOf(std::initializer_list<std::string_view> prefixes) const;
    /// The objects' numbers, for each call of Draw.
    std::vector<std::vector<float>> Drawn() const;

    sRecording recording;
    sSurface surface{.knownSize = glm::uvec2(16)};
};

} // namespace dihedral::tests
