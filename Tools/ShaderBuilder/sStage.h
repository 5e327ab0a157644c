#pragma once

#include "BuildShader.h"
#include "cSourceFiles.h"

#include <spirv_glsl.hpp>

#include <memory>
#include <span>
#include <unordered_set>

// The steps that work on compiled stages. A list of stages is compute alone, or vertex and perhaps fragment.
namespace dihedral::shaders {

struct sStage {
    eShaderStage kind = eShaderStage::Vertex;
    sPlace start;
    Tokens tokens;
    std::vector<std::uint32_t> spirv;
    std::unique_ptr<spirv_cross::CompilerGLSL> compiler;
    spirv_cross::ShaderResources declared;
    std::unordered_set<spirv_cross::VariableID> used;

    /// Sets the four members above.
    void SetCode(std::vector<std::uint32_t> words) {
        spirv = std::move(words);
        compiler = std::make_unique<spirv_cross::CompilerGLSL>(spirv);
        declared = compiler->get_shader_resources();
        used = compiler->get_active_interface_variables();
    }
    bool Uses(const spirv_cross::Resource& resource) const { return used.contains(resource.id); }
    /// Keeps a variable out of the generated code.
    void Hide(const spirv_cross::Resource& resource) const { compiler->set_remapped_variable_state(resource.id, true); }
    sPlace PlaceOf(std::string_view name) const { return FindDeclaration(tokens, name).value_or(start); }
};

constexpr std::string_view materialBlockName = "Material";
// Direct3D has 32 registers between the stages, and the built-ins need some.
constexpr std::uint32_t varyingLocationLimit = 28;
inline constexpr std::array interpolationQualifiers{spv::DecorationFlat, spv::DecorationNoPerspective,
                                                    spv::DecorationCentroid, spv::DecorationSample};

/// Describes every block, buffer, texture and image that the stages declare, and checks that the stages agree.
cResult ReflectResources(const cSourceFiles& files, std::span<const sStage> stages, sBuiltShader& built,
                         std::vector<sShaderResource>& resources);

bool UsesObjectBlock(std::span<const sStage> stages);

/// Gives a slot to each block and resource that a stage uses, and adds it to the package.
cResult AssignSlots(const cSourceFiles& files, std::span<const sStage> stages,
                    std::span<const sShaderResource> resources, sBuiltShader& built);

/// Gives locations to attributes, varyings and colour outputs, and adds the first and last to the package.
cResult AssignLocations(const cSourceFiles& files, std::span<const sStage> stages, sShaderPackage& package);
/// The first locations that AssignLocations has left.
std::uint32_t FirstFreeAttribute(const sStage& vertex);
std::uint32_t FirstFreeVarying(const sStage& vertex);

} // namespace dihedral::shaders
