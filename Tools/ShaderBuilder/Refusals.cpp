#include "Refusals.h"

namespace dihedral::shaders {

namespace {

struct sRefusal {
    std::string_view words;
    std::string_view reason;
};

constexpr std::string_view portableBuiltIns =
    "gl_Position gl_VertexIndex gl_InstanceIndex gl_FragCoord gl_FrontFacing gl_FragDepth gl_SampleID "
    "gl_ClipDistance gl_PrimitiveID "
    "gl_GlobalInvocationID gl_LocalInvocationID gl_LocalInvocationIndex gl_WorkGroupID gl_WorkGroupSize gl_PerVertex";

constexpr sRefusal refusedWords[] = {
    {"gl_VertexID", "write gl_VertexIndex"},
    {"gl_InstanceID", "write gl_InstanceIndex"},
    {"gl_FragColor gl_FragData", "declare an output, such as `out vec4 color;`"},
    {"gl_PointSize gl_PointCoord", "Direct3D's points are one pixel wide; draw quads"},
    {"gl_NumWorkGroups", "Direct3D lacks it; pass the count in a uniform block"},
    {"gl_CullDistance", "use gl_ClipDistance"},
    {"double dvec2 dvec3 dvec4 dmat2 dmat3 dmat4 dmat2x2 dmat2x3 dmat2x4 dmat3x2 dmat3x3 dmat3x4 dmat4x2 dmat4x3 "
     "dmat4x4 packDouble2x32 unpackDouble2x32",
     "doubles are optional in Direct3D; use floats"},
    {"sampler samplerShadow texture2D texture2DArray texture3D textureCube",
     "OpenGL has no separate textures and samplers; declare a sampler2D or its like, and read it with texture()"},
    {"atomic_uint", "use atomicAdd on a member of a buffer"},
};

constexpr sRefusal refusedQualifiers[] = {
    {"push_constant", "use a uniform block"},
    {"constant_id local_size_x_id local_size_y_id local_size_z_id", "use a define"},
    {"row_major", "matrices are column-major, as in GLM"},
    {"component xfb_buffer xfb_offset xfb_stride input_attachment_index", "Dihedral has no such feature"},
    {"origin_upper_left pixel_center_integer", "the top-left pixel's centre is always (0.5, 0.5)"},
};

std::string_view FindReason(std::span<const sRefusal> refusals, std::string_view word) {
    for (const sRefusal& refusal : refusals) {
        if (IsListed(refusal.words, word))
            return refusal.reason;
    }
    return {};
}

// The part after sampler or image in a type's name, such as 2DArray.
std::string_view ShapeOf(std::string_view word, std::string_view kind) {
    if (!word.starts_with(kind) && (word.starts_with('i') || word.starts_with('u')))
        word.remove_prefix(1);
    return word.starts_with(kind) ? word.substr(kind.size()) : std::string_view();
}

std::string_view ReasonToRefuse(std::string_view word, bool isQualifier, bool isParameter) {
    if (isQualifier)
        return FindReason(refusedQualifiers, word);
    if (const std::string_view reason = FindReason(refusedWords, word); !reason.empty())
        return reason;
    if (word.starts_with("gl_") && !IsListed(portableBuiltIns, word))
        return "it is not the same on both APIs";
    if (word[0] >= '0' && word[0] <= '9' && (word.ends_with("lf") || word.ends_with("LF")))
        return FindReason(refusedWords, "double");
    constexpr std::string_view refusedShapes = "1D 1DArray 1DShadow 1DArrayShadow 2DRect 2DRectShadow 2DMSArray Buffer";
    const std::string_view imageShape = ShapeOf(word, "image");
    if (IsListed(refusedShapes, ShapeOf(word, "sampler")))
        return "a texture is 2D, multisampled 2D, a cube, an array of 2D or of cubes, or 3D";
    if (IsListed(refusedShapes, imageShape) || IsListed("Cube CubeArray 2DMS", imageShape))
        return "an image is 2D, a 2D array or 3D, with one sample";
    if (isParameter && IsListed("2D 2DArray 3D", imageShape))
        return "a parameter would lose the image's format; use the image by its global name";
    return {};
}

} // namespace

cResult RefuseUnportableWords(const cSourceFiles& files, const Tokens& tokens) {
    bool isInLayout = false;
    int parentheses = 0;
    std::string_view previous;
    for (const sToken& token : tokens) {
        parentheses += (token.text == "(") - (token.text == ")");
        isInLayout = token.text == "layout" || (isInLayout && parentheses > 0);
        const bool isQualifier = isInLayout && (previous == "(" || previous == ",");
        const std::string_view reason = ReasonToRefuse(token.text, isQualifier, parentheses > 0);
        if (!reason.empty())
            return files.Error(token.place, token.text, " is not supported: ", reason);
        previous = token.text;
    }
    return {};
}

cResult PointOutHlsl(const cSourceFiles& files, const cResult& failure) {
    constexpr std::string_view hlslWords = "cbuffer numthreads float2 float3 float4 float3x3 float4x4 half3 half4 "
                                           "Texture2D SamplerState StructuredBuffer RWStructuredBuffer RWTexture2D";
    const Tokens tokens = SplitTokens(files.File(0).text);
    // Ports of HLSL often define its names as macros, perhaps in an include, so the failure must be about the word.
    const bool hasStage = files.File(0).text.find(Concat(pragmaStart, " stage")) != std::string::npos;
    for (const sToken& token : tokens) {
        if (!IsListed(hlslWords, token.text) && !token.text.starts_with("SV_"))
            continue;
        if (!hasStage || failure.Message().starts_with(files.Error(token.place).Message()))
            return files.Error(token.place, token.text,
                               " is HLSL, but shaders are GLSL 4.50, which ShaderBuilder "
                               "translates for Direct3D\n",
                               failure.Message());
    }
    return failure;
}

} // namespace dihedral::shaders
