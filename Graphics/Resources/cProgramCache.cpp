#include "cProgramCache.h"

#include "cResourceState.h"

#include <Dihedral/Engine/Hash.h>
#include <Dihedral/Engine/Log.h>

namespace dihedral::Internal {

cResult sProgram::CompileMerging(iBackend& backend) {
    if (merging || !CanMerge())
        return {};
    const sShaderPackage stages{.name = package->name + " (merging)", .stages = package->mergingStages};
    cResult result = backend.CreateProgram(stages, merging).Within(LabelOf("shader", stages.name));
    if (result.Code() != eResult::ShaderError)
        return result;
    isMergingRefused = true;
    Log(eLogLevel::Warning, Concat(result.Message(), "; each of its materials will take a batch"));
    return {};
}

cResult cProgramCache::Find(const cShader& shader, std::shared_ptr<sProgram>& program) {
    if (shader.Bytes().empty())
        return cResult::Failure(Checks::shaderKind, "no shader was given");
    // Equal shaders from different files stay apart, since hot reload may change one of them.
    const std::string origin = shader.File() != nullptr     ? ToUtf8(*shader.File())
                               : shader.Recipe() != nullptr ? shader.Recipe()
                                                            : "";
    const std::uint64_t key = Hash(shader.Bytes(), Hash(origin));
    if (const auto known = m_programs.find(key); known != m_programs.end() && (program = known->second.lock()))
        return {};

    auto package = std::make_shared<sShaderPackage>();
    DIHEDRAL_TRY(DecodeShaderPackage(shader.Bytes(), *package));
    auto made = std::make_shared<sProgram>();
    DIHEDRAL_TRY(m_backend.CreateProgram(*package, made->native).Within(LabelOf("shader", package->name)));
    made->package = std::move(package);
    std::erase_if(m_programs, [](const auto& entry) { return entry.second.expired(); });
    m_programs[key] = program = std::move(made);
    return {};
}

} // namespace dihedral::Internal
