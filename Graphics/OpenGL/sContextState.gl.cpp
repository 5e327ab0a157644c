#include "sContextState.gl.h"

#include <span>

namespace dihedral::Internal::OpenGL {
namespace {

struct sBindingPoint {
    GLenum target;
    GLenum query;
};

constexpr auto pixelStoreNames = std::to_array<GLenum>({GL_PACK_ALIGNMENT,
                                                        GL_UNPACK_ALIGNMENT,
                                                        GL_PACK_SWAP_BYTES,
                                                        GL_UNPACK_SWAP_BYTES,
                                                        GL_PACK_LSB_FIRST,
                                                        GL_UNPACK_LSB_FIRST,
                                                        GL_PACK_ROW_LENGTH,
                                                        GL_UNPACK_ROW_LENGTH,
                                                        GL_PACK_IMAGE_HEIGHT,
                                                        GL_UNPACK_IMAGE_HEIGHT,
                                                        GL_PACK_SKIP_PIXELS,
                                                        GL_UNPACK_SKIP_PIXELS,
                                                        GL_PACK_SKIP_ROWS,
                                                        GL_UNPACK_SKIP_ROWS,
                                                        GL_PACK_SKIP_IMAGES,
                                                        GL_UNPACK_SKIP_IMAGES,
                                                        GL_PACK_COMPRESSED_BLOCK_WIDTH,
                                                        GL_UNPACK_COMPRESSED_BLOCK_WIDTH,
                                                        GL_PACK_COMPRESSED_BLOCK_HEIGHT,
                                                        GL_UNPACK_COMPRESSED_BLOCK_HEIGHT,
                                                        GL_PACK_COMPRESSED_BLOCK_DEPTH,
                                                        GL_UNPACK_COMPRESSED_BLOCK_DEPTH,
                                                        GL_PACK_COMPRESSED_BLOCK_SIZE,
                                                        GL_UNPACK_COMPRESSED_BLOCK_SIZE});

// While one of these is bound, a call takes its pointer for an offset into that buffer.
constexpr std::array<sBindingPoint, 3> transferBuffers{{{GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
                                                        {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
                                                        {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING}}};

constexpr std::array<sBindingPoint, 5> drawBuffers{{{GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
                                                    {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
                                                    {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
                                                    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
                                                    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING}}};

constexpr std::array<sBindingPoint, 6> textureKinds{{{GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
                                                     {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
                                                     {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
                                                     {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
                                                     {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
                                                     {GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY}}};

// These act on shaders' draws too, and only a compatibility profile has them.
constexpr GLenum alphaTest = 0x0BC0, lineStipple = 0x0B24, pointSmooth = 0x0B10, polygonStipple = 0x0B42;
constexpr std::size_t coreCapabilities = 31;

constexpr auto capabilityNames = std::to_array<GLenum>({GL_DITHER,
                                                        GL_MULTISAMPLE,
                                                        GL_COLOR_LOGIC_OP,
                                                        GL_CULL_FACE,
                                                        GL_DEPTH_CLAMP,
                                                        GL_DEPTH_TEST,
                                                        GL_FRAMEBUFFER_SRGB,
                                                        GL_LINE_SMOOTH,
                                                        GL_POLYGON_OFFSET_FILL,
                                                        GL_POLYGON_OFFSET_LINE,
                                                        GL_POLYGON_OFFSET_POINT,
                                                        GL_POLYGON_SMOOTH,
                                                        GL_PRIMITIVE_RESTART,
                                                        GL_PRIMITIVE_RESTART_FIXED_INDEX,
                                                        GL_PROGRAM_POINT_SIZE,
                                                        GL_RASTERIZER_DISCARD,
                                                        GL_SAMPLE_ALPHA_TO_COVERAGE,
                                                        GL_SAMPLE_ALPHA_TO_ONE,
                                                        GL_SAMPLE_COVERAGE,
                                                        GL_SAMPLE_MASK,
                                                        GL_SAMPLE_SHADING,
                                                        GL_STENCIL_TEST,
                                                        GL_TEXTURE_CUBE_MAP_SEAMLESS,
                                                        GL_CLIP_DISTANCE0,
                                                        GL_CLIP_DISTANCE1,
                                                        GL_CLIP_DISTANCE2,
                                                        GL_CLIP_DISTANCE3,
                                                        GL_CLIP_DISTANCE4,
                                                        GL_CLIP_DISTANCE5,
                                                        GL_CLIP_DISTANCE6,
                                                        GL_CLIP_DISTANCE7,
                                                        alphaTest,
                                                        lineStipple,
                                                        pointSmooth,
                                                        polygonStipple});

constexpr std::array<GLenum, 6> blendNames{GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                           GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

constexpr std::array<std::array<GLenum, 7>, 2> stencilNames{
    {{GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_VALUE_MASK, GL_STENCIL_FAIL, GL_STENCIL_PASS_DEPTH_FAIL,
      GL_STENCIL_PASS_DEPTH_PASS, GL_STENCIL_WRITEMASK},
     {GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_STENCIL_BACK_VALUE_MASK, GL_STENCIL_BACK_FAIL,
      GL_STENCIL_BACK_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_PASS, GL_STENCIL_BACK_WRITEMASK}}};

constexpr std::array<GLenum, 6> imageNames{GL_IMAGE_BINDING_NAME,  GL_IMAGE_BINDING_LEVEL,  GL_IMAGE_BINDING_LAYERED,
                                           GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT};

template <std::size_t count>
void ReadIntegers(const std::array<GLenum, count>& names, std::array<GLint, count>& values) {
    for (std::size_t i = 0; i < count; ++i)
        glGetIntegerv(names[i], &values[i]);
}

template <std::size_t count>
void ReadIntegersAt(GLuint index, const std::array<GLenum, count>& names, std::array<GLint, count>& values) {
    for (std::size_t i = 0; i < count; ++i)
        glGetIntegeri_v(names[i], index, &values[i]);
}

template <std::size_t count>
void ReadBound(const std::array<sBindingPoint, count>& points, std::array<GLint, count>& names) {
    for (std::size_t i = 0; i < count; ++i)
        glGetIntegerv(points[i].query, &names[i]);
}

template <std::size_t count>
void WriteBound(PFNGLBINDBUFFERPROC bind, const std::array<sBindingPoint, count>& points,
                const std::array<GLint, count>& names) {
    for (std::size_t i = 0; i < count; ++i)
        bind(points[i].target, names[i]);
}

void ReadRanges(GLenum buffer, GLenum start, GLenum size, std::span<sBindingState::sRange> ranges) {
    for (GLuint slot = 0; slot < ranges.size(); ++slot) {
        glGetIntegeri_v(buffer, slot, &ranges[slot].buffer);
        glGetInteger64i_v(start, slot, &ranges[slot].start);
        glGetInteger64i_v(size, slot, &ranges[slot].size);
    }
}

void WriteRanges(GLenum target, std::span<const sBindingState::sRange> ranges) {
    for (GLuint slot = 0; slot < ranges.size(); ++slot) {
        const auto& [buffer, start, size] = ranges[slot];
        if (buffer == 0 || size <= 0)
            glBindBufferBase(target, slot, buffer);
        else
            glBindBufferRange(target, slot, buffer, static_cast<GLintptr>(start), static_cast<GLsizeiptr>(size));
    }
}

} // namespace

void sTransferState::Read() {
    ReadIntegers(pixelStoreNames, pixelStore);
    ReadBound(transferBuffers, buffers);
    glGetIntegerv(GL_ACTIVE_TEXTURE, &activeTexture);
    glActiveTexture(GL_TEXTURE0 + ShaderLimits::textureSlots);
    glGetIntegerv(GL_TEXTURE_BINDING_CUBE_MAP, &spareCube);
}

void sTransferState::Write() const {
    for (std::size_t i = 0; i < pixelStore.size(); ++i)
        glPixelStorei(pixelStoreNames[i], pixelStore[i]);
    WriteBound(glBindBuffer, transferBuffers, buffers);
    glActiveTexture(GL_TEXTURE0 + ShaderLimits::textureSlots);
    glBindTexture(GL_TEXTURE_CUBE_MAP, spareCube);
    glActiveTexture(activeTexture);
}

void sDrawState::Read(bool isCompatibility) {
    static_assert(capabilityNames.size() == std::tuple_size_v<decltype(capabilities)>);
    for (std::size_t i = 0; i < (isCompatibility ? capabilities.size() : coreCapabilities); ++i)
        capabilities[i] = glIsEnabled(capabilityNames[i]);
    for (GLuint i = 0; i < colors.size(); ++i) {
        colors[i].blends = glIsEnabledi(GL_BLEND, i);
        ReadIntegersAt(i, blendNames, colors[i].blend);
        glGetBooleani_v(GL_COLOR_WRITEMASK, i, colors[i].mask.data());
    }
    for (GLuint i = 0; i < viewports.size(); ++i) {
        glGetFloati_v(GL_VIEWPORT, i, viewports[i].area.data());
        glGetDoublei_v(GL_DEPTH_RANGE, i, viewports[i].depths.data());
        viewports[i].hasScissor = glIsEnabledi(GL_SCISSOR_TEST, i);
        glGetIntegeri_v(GL_SCISSOR_BOX, i, viewports[i].scissor.data());
    }
    for (std::size_t face = 0; face < stencil.size(); ++face)
        ReadIntegers(stencilNames[face], stencil[face]);
    glGetFloatv(GL_BLEND_COLOR, blendColor.data());
    glGetIntegerv(GL_POLYGON_MODE, polygonModes.data());
    glGetIntegerv(GL_CLIP_ORIGIN, &clipOrigin);
    glGetIntegerv(GL_CLIP_DEPTH_MODE, &clipDepth);
    glGetIntegerv(GL_PROVOKING_VERTEX, &provokingVertex);
    glGetIntegerv(GL_POINT_SPRITE_COORD_ORIGIN, &pointOrigin);
    glGetIntegerv(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, &derivativeHint);
    glGetIntegerv(GL_CULL_FACE_MODE, &cullFace);
    glGetIntegerv(GL_FRONT_FACE, &frontFace);
    glGetIntegerv(GL_DEPTH_FUNC, &depthTest);
    glGetIntegerv(GL_DEPTH_WRITEMASK, &depthMask);
    glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &slopeOffset);
    glGetFloatv(GL_POLYGON_OFFSET_UNITS, &constantOffset);
    glGetFloatv(GL_LINE_WIDTH, &lineWidth);
    glGetFloatv(GL_POINT_SIZE, &pointSize);
}

void sDrawState::Write(bool isCompatibility) const {
    for (std::size_t i = 0; i < (isCompatibility ? capabilities.size() : coreCapabilities); ++i)
        (capabilities[i] != GL_FALSE ? glEnable : glDisable)(capabilityNames[i]);
    for (GLuint i = 0; i < colors.size(); ++i) {
        const auto& [blends, blend, mask] = colors[i];
        (blends != GL_FALSE ? glEnablei : glDisablei)(GL_BLEND, i);
        glBlendFuncSeparatei(i, blend[0], blend[1], blend[2], blend[3]);
        glBlendEquationSeparatei(i, blend[4], blend[5]);
        glColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
    }
    for (GLuint i = 0; i < viewports.size(); ++i) {
        const auto& [area, depths, hasScissor, scissor] = viewports[i];
        glViewportIndexedfv(i, area.data());
        glDepthRangeIndexed(i, depths[0], depths[1]);
        (hasScissor != GL_FALSE ? glEnablei : glDisablei)(GL_SCISSOR_TEST, i);
        glScissorIndexedv(i, scissor.data());
    }
    for (const GLenum side : {GL_FRONT, GL_BACK}) {
        const StencilFace& face = stencil[side == GL_FRONT ? 0 : 1];
        glStencilFuncSeparate(side, face[0], face[1], face[2]);
        glStencilOpSeparate(side, face[3], face[4], face[5]);
        glStencilMaskSeparate(side, face[6]);
    }
    glBlendColor(blendColor[0], blendColor[1], blendColor[2], blendColor[3]);
    glPolygonMode(GL_FRONT_AND_BACK, polygonModes[0]);
    if (isCompatibility)
        glPolygonMode(GL_BACK, polygonModes[1]);
    glClipControl(clipOrigin, clipDepth);
    glProvokingVertex(provokingVertex);
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, pointOrigin);
    glHint(GL_FRAGMENT_SHADER_DERIVATIVE_HINT, derivativeHint);
    glCullFace(cullFace);
    glFrontFace(frontFace);
    glDepthFunc(depthTest);
    glDepthMask(depthMask != GL_FALSE);
    glPolygonOffset(slopeOffset, constantOffset);
    glLineWidth(lineWidth);
    glPointSize(pointSize);
}

void sBindingState::Read() {
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &vertexArray);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawFramebuffer);
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &readFramebuffer);
    ReadBound(drawBuffers, buffers);
    ReadRanges(GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE, blocks);
    ReadRanges(GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE,
               storage);
    for (GLuint slot = 0; slot < images.size(); ++slot)
        ReadIntegersAt(slot, imageNames, images[slot]);
    for (GLuint slot = 0; slot < units.size(); ++slot) {
        glActiveTexture(GL_TEXTURE0 + slot);
        ReadBound(textureKinds, units[slot].textures);
        glGetIntegerv(GL_SAMPLER_BINDING, &units[slot].sampler);
    }
    glActiveTexture(GL_TEXTURE0 + ShaderLimits::recordSlot);
    glGetIntegerv(GL_TEXTURE_BINDING_BUFFER, &records);
}

void sBindingState::Write() const {
    // A program that was deleted while in use has gone since.
    glUseProgram(glIsProgram(program) != GL_FALSE ? program : 0);
    glBindVertexArray(vertexArray);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawFramebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, readFramebuffer);
    WriteRanges(GL_UNIFORM_BUFFER, blocks);
    WriteRanges(GL_SHADER_STORAGE_BUFFER, storage);
    WriteBound(glBindBuffer, drawBuffers, buffers); // after the ranges, which bind their targets too
    for (GLuint slot = 0; slot < images.size(); ++slot) {
        const Image& image = images[slot];
        glBindImageTexture(slot, image[0], image[1], image[2] != GL_FALSE, image[3], image[4], image[5]);
    }
    for (GLuint slot = 0; slot < units.size(); ++slot) {
        glActiveTexture(GL_TEXTURE0 + slot);
        WriteBound(glBindTexture, textureKinds, units[slot].textures);
        glBindSampler(slot, units[slot].sampler);
    }
    glActiveTexture(GL_TEXTURE0 + ShaderLimits::recordSlot);
    glBindTexture(GL_TEXTURE_BUFFER, records);
}

} // namespace dihedral::Internal::OpenGL
