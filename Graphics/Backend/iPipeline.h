#pragma once

#include "Natives.h"

#include <Dihedral/Engine/Meshes/cMeshBuilder.h>
#include <Dihedral/Engine/Shaders/sShaderPackage.h>
#include <Dihedral/Graphics/cRenderState.h>

#include <array>

namespace dihedral::Internal {

// The compiled stages of one shader.
class iProgram : public iNative {};

// Which source of an sGeometryBinding an element comes from. All but the first advance with each instance.
enum class eVertexSource : std::uint8_t { Vertices, Objects, Records };

struct sVertexElement {
    std::uint32_t location = 0;
    eVertexFormat format = eVertexFormat::Float4;
    std::uint32_t offset = 0;
    eVertexSource source = eVertexSource::Vertices;
    bool staysAtFirst = false; // every instance reads the first object; true for all of that source's elements or none

    bool operator==(const sVertexElement&) const = default;
};

struct sTargetFormats {
    std::array<eFormat, ShaderLimits::colorTargets> colors{}; // None after the last
    eFormat depth = eFormat::None;
    std::uint32_t samples = 1;

    bool operator==(const sTargetFormats&) const = default;
};

// A cRenderState in which everything that depends on the shader, the target or the transform is decided.
struct sFixedState {
    sBlend blend{};
    std::array<std::uint8_t, ShaderLimits::colorTargets> colorMasks{};
    bool isDepthEnabled = false;
    eCompare depthTest = eCompare::Always;
    bool depthWrite = false;
    std::int32_t depthBias = 0;
    float slopeDepthBias = 0;
    sStencil stencil{}; // with a reference of 0: iBackend::SetStencilReference gives the real one
    eCull cull = eCull::None;
    bool isMirrored = false; // front faces have the other winding
    bool wireframe = false;
    bool alphaToCoverage = false;

    bool operator==(const sFixedState&) const = default;
};

// With a program, all that a draw needs but its resources.
struct sPipelineSpecification {
    std::vector<sVertexElement> elements;
    ePrimitive primitive = ePrimitive::Triangle;
    sFixedState state;
    sTargetFormats targets;

    bool operator==(const sPipelineSpecification&) const = default;
};

// It is not bound once its program has been destroyed.
class iPipeline : public iNative {};

} // namespace dihedral::Internal
