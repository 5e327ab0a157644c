#include "cBackend.gl.h"

namespace dihedral::Internal::OpenGL {
namespace {

// Puts clip space's top in a target's first row. GL_UPPER_LEFT would too, but Mesa then turns its fill rule over, and
// an edge through pixel centres covers other rows than on Direct3D.
std::string WithTopRowFirst(std::string_view vertexSource) {
    const std::size_t afterVersion = vertexSource.find('\n') + 1;
    return Concat(vertexSource.substr(0, afterVersion), "#define main dihedralUprightMain\n",
                  vertexSource.substr(afterVersion),
                  "\n#undef main\nvoid main() { dihedralUprightMain(); gl_Position.y = -gl_Position.y; }\n");
}

class cProgram final : public iProgram {
public:
    static cResult Create(const sShaderPackage& package, cContextErrors& errors, std::unique_ptr<iProgram>& program) {
        auto made = std::make_unique<cProgram>();
        DIHEDRAL_TRY(made->Build(package, errors));
        program = std::move(made);
        return {};
    }
    static GLuint NameOf(const iProgram& program) { return static_cast<const cProgram&>(program).m_name; }

private:
    cResult Build(const sShaderPackage& package, cContextErrors& errors) {
        constexpr std::array<GLenum, shaderStageCount> stages{GL_VERTEX_SHADER, GL_FRAGMENT_SHADER, GL_COMPUTE_SHADER};
        m_name = cName(cName::eKind::Program, package.name);
        for (std::size_t stage = 0; stage < stages.size(); ++stage) {
            const std::string& source = package.stages[stage].glsl;
            if (!source.empty())
                DIHEDRAL_TRY(AttachStage(stages[stage],
                                         stages[stage] == GL_VERTEX_SHADER ? WithTopRowFirst(source) : source, errors));
            // Without a fragment shader, OpenGL may write anything to the colours, and Direct3D writes nothing.
            else if (stages[stage] == GL_FRAGMENT_SHADER && !package.IsCompute())
                DIHEDRAL_TRY(AttachStage(stages[stage], "#version 450\nvoid main() {}\n", errors));
        }
        glLinkProgram(m_name);
        errors.Collect();
        DIHEDRAL_TRY(errors.Report());
        return CheckBuild(m_name, GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog);
    }

    static cResult CheckBuild(GLuint object, GLenum step, PFNGLGETSHADERIVPROC getInteger,
                              PFNGLGETSHADERINFOLOGPROC getLog) {
        GLint succeeded = GL_FALSE;
        getInteger(object, step, &succeeded);
        if (succeeded == GL_TRUE)
            return {};
        std::array<GLchar, 4096> log{};
        getLog(object, static_cast<GLsizei>(log.size()), nullptr, log.data());
        const std::string_view text = log.data();
        return cResult::Failure(eResult::ShaderError,
                                "the OpenGL driver refuses it: ", text.substr(0, text.find_last_not_of("\r\n") + 1));
    }

    cResult AttachStage(GLenum stage, const std::string& source, cContextErrors& errors) {
        const GLuint shader = glCreateShader(stage);
        const char* text = source.c_str();
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(m_name, shader);
        glDeleteShader(shader); // it lives on for as long as it is attached
        errors.Collect();
        DIHEDRAL_TRY(errors.Report());
        return CheckBuild(shader, GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog);
    }

    cName m_name;
};

// OpenGL has no such object, so binding one sets whatever differs from the last.
struct sPipeline final : iPipeline {
    GLuint program = 0;
    GLenum mode = GL_TRIANGLES;
    std::shared_ptr<const cVertexArray> vertexArray;
    sFixedState state;
    float lineWidth = 1;
};

void Switch(GLenum capability, bool isOn) {
    (isOn ? glEnable : glDisable)(capability);
}

void ApplyBlend(GLuint target, const sBlend& blend) {
    constexpr std::array<GLenum, 16> factors{GL_ZERO,           GL_ONE,
                                             GL_SRC_COLOR,      GL_ONE_MINUS_SRC_COLOR,
                                             GL_SRC_ALPHA,      GL_ONE_MINUS_SRC_ALPHA,
                                             GL_DST_COLOR,      GL_ONE_MINUS_DST_COLOR,
                                             GL_DST_ALPHA,      GL_ONE_MINUS_DST_ALPHA,
                                             GL_CONSTANT_COLOR, GL_ONE_MINUS_CONSTANT_COLOR,
                                             GL_SRC1_COLOR,     GL_ONE_MINUS_SRC1_COLOR,
                                             GL_SRC1_ALPHA,     GL_ONE_MINUS_SRC1_ALPHA};
    constexpr std::array<GLenum, 5> operations{GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX};
    (blend.IsEnabled() ? glEnablei : glDisablei)(GL_BLEND, target);
    // Also when it is off, since a second source that is left set limits the number of targets.
    glBlendFuncSeparatei(target, Translate(factors, blend.color.source), Translate(factors, blend.color.target),
                         Translate(factors, blend.alpha.source), Translate(factors, blend.alpha.target));
    glBlendEquationSeparatei(target, Translate(operations, blend.color.operation),
                             Translate(operations, blend.alpha.operation));
    if (target == 0)
        glBlendColor(blend.constant.r, blend.constant.g, blend.constant.b, blend.constant.a);
}

void ApplyStencil(const sStencil& stencil, std::uint8_t reference) {
    constexpr std::array<GLenum, 8> operations{GL_KEEP, GL_ZERO,   GL_REPLACE,   GL_INCR,
                                               GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
    Switch(GL_STENCIL_TEST, stencil.IsEnabled());
    glStencilMask(stencil.writeMask);
    for (const GLenum side : {GL_FRONT, GL_BACK}) {
        const sStencilFace& face = side == GL_FRONT ? stencil.front : stencil.back;
        glStencilFuncSeparate(side, ComparisonOf(face.test), reference, stencil.readMask);
        glStencilOpSeparate(side, Translate(operations, face.onFail), Translate(operations, face.onDepthFail),
                            Translate(operations, face.onPass));
    }
}

void ApplyColorMasks(std::span<const std::uint8_t> masks) {
    for (GLuint target = 0; target < masks.size(); ++target) {
        const auto writes = [&](std::uint8_t channel) -> GLboolean { return (masks[target] & channel) != 0; };
        glColorMaski(target, writes(ColorMask::red), writes(ColorMask::green), writes(ColorMask::blue),
                     writes(ColorMask::alpha));
    }
}

} // namespace

void cBackend::Apply(const sFixedState& state) {
    const auto differs = [&](auto... members) {
        return !m_applied || (((*m_applied).*members != state.*members) || ...);
    };
    for (GLuint target = 0; target < state.blends.size(); ++target) {
        if (!m_applied || m_applied->blends[target] != state.blends[target])
            ApplyBlend(target, state.blends[target]);
    }
    if (differs(&sFixedState::depthClamp))
        Switch(GL_DEPTH_CLAMP, state.depthClamp);
    for (GLuint plane = 0; differs(&sFixedState::clipDistances) && plane < ShaderLimits::clipDistances; ++plane)
        Switch(GL_CLIP_DISTANCE0 + plane, plane < state.clipDistances);
    if (differs(&sFixedState::colorMasks))
        ApplyColorMasks(state.colorMasks);
    if (differs(&sFixedState::isDepthEnabled, &sFixedState::depthTest, &sFixedState::depthWrite)) {
        Switch(GL_DEPTH_TEST, state.isDepthEnabled);
        glDepthFunc(ComparisonOf(state.depthTest));
        glDepthMask(state.depthWrite ? GL_TRUE : GL_FALSE);
    }
    if (differs(&sFixedState::depthBias, &sFixedState::slopeDepthBias)) {
        for (const GLenum mode : {GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_LINE})
            Switch(mode, state.depthBias != 0 || state.slopeDepthBias != 0);
        glPolygonOffset(state.slopeDepthBias, static_cast<float>(state.depthBias));
    }
    if (differs(&sFixedState::stencil))
        ApplyStencil(state.stencil, m_stencilReference);
    if (differs(&sFixedState::cull)) {
        Switch(GL_CULL_FACE, state.cull != eCull::None);
        glCullFace(state.cull == eCull::Front ? GL_FRONT : GL_BACK);
    }
    if (differs(&sFixedState::wireframe))
        glPolygonMode(GL_FRONT_AND_BACK, state.wireframe ? GL_LINE : GL_FILL);
    if (differs(&sFixedState::alphaToCoverage))
        Switch(GL_SAMPLE_ALPHA_TO_COVERAGE, state.alphaToCoverage);
    // OpenGL judges winding with the first row at the bottom, so what is counter-clockwise in the picture is GL_CW.
    if (differs(&sFixedState::isMirrored))
        glFrontFace(state.isMirrored ? GL_CCW : GL_CW);
    m_applied = state;
}

cResult cBackend::CreateProgram(const sShaderPackage& package, std::unique_ptr<iProgram>& program) {
    const cLoan loan(m_sharing, eReach::Objects);
    return cProgram::Create(package, m_errors, program);
}

cResult cBackend::CreateProgramElsewhere(const sShaderPackage& package, std::unique_ptr<iProgram>& program) {
    return m_sharedContext.RunInside([&] {
        cContextErrors errors;
        cResult result = CatchOutOfMemory([&] { return cProgram::Create(package, errors, program); });
        glFinish(); // only then may another context use it
        return result;
    });
}

cResult cBackend::CreatePipeline(iProgram& program, const sPipelineSpecification& specification,
                                 std::unique_ptr<iPipeline>& pipeline) {
    auto made = std::make_unique<sPipeline>();
    DIHEDRAL_TRY(FindVertexArray(specification.elements, made->vertexArray));
    made->program = cProgram::NameOf(program);
    made->mode = specification.primitive == ePrimitive::Triangle ? GL_TRIANGLES
                 : specification.primitive == ePrimitive::Line   ? GL_LINES
                                                                 : GL_POINTS;
    made->state = specification.state;
    made->lineWidth = specification.targets.samples > 1 ? m_multisampledLineWidth : 1.0f;
    pipeline = std::move(made);
    return {};
}

void cBackend::BindPipeline(const iPipeline& pipeline) {
    const auto& next = static_cast<const sPipeline&>(pipeline);
    if (std::exchange(m_pass.program, next.program) != next.program)
        glUseProgram(next.program);
    if (std::exchange(m_lineWidth, next.lineWidth) != next.lineWidth)
        glLineWidth(next.lineWidth);
    Apply(next.state);
    m_pass.mode = next.mode;
    m_pass.vertexArray = next.vertexArray.get();
}

void cBackend::SetStencilReference(std::uint8_t reference) {
    if (std::exchange(m_stencilReference, reference) != reference)
        ApplyStencil(m_applied->stencil, reference);
}

void cBackend::SeparateWrites() {
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

void cBackend::BeginCompute(const iProgram& program) {
    m_passLoan.emplace(m_sharing, eReach::Everything);
    glUseProgram(cProgram::NameOf(program));
}

void cBackend::Dispatch(glm::uvec3 groups, const iBuffer* arguments) {
    if (arguments != nullptr) {
        glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, cBuffer::Of(*arguments).Name());
        glDispatchComputeIndirect(0);
    } else {
        glDispatchCompute(groups.x, groups.y, groups.z);
    }
}

void cBackend::EndCompute() {
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    m_passLoan.reset();
}

} // namespace dihedral::Internal::OpenGL
