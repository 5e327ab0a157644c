#include "cProgramCache.h"

#include <Dihedral/Engine/Hash.h>
#include <Dihedral/Engine/Log.h>

namespace dihedral::Internal {
namespace {

using CreateProgram = cResult (iBackend::*)(const sShaderPackage&, std::unique_ptr<iProgram>&);

cResult CompileStages(iBackend& backend, CreateProgram create, const sShaderPackage& package, bool isMerging,
                      std::unique_ptr<iProgram>& program) {
    if (!isMerging)
        return (backend.*create)(package, program).Within(LabelOf("shader", package.name));
    return CompileStages(backend, create, {.name = package.name + " (merging)", .stages = package.mergingStages}, false,
                         program);
}

} // namespace

cResult cCompilation::DoAhead(iBackend& backend, const std::shared_ptr<const sShaderPackage>& package, bool isMerging) {
    const std::lock_guard lock(m_mutex);
    if (m_package == package || m_made)
        return m_package == package ? m_result : cResult{};
    cResult result = CompileStages(backend, &iBackend::CreateProgramElsewhere, *package, isMerging, m_made);
    // Any other failure may pass, so it is not remembered.
    if (result || result.Code() == eResult::ShaderError) {
        m_package = package;
        m_result = result;
    }
    return result;
}

cResult cCompilation::Finish(iBackend& backend, const std::shared_ptr<const sShaderPackage>& package, bool isMerging,
                             std::unique_ptr<iProgram>& program) {
    const std::lock_guard lock(m_mutex);
    std::unique_ptr<iProgram> made = std::move(m_made);
    if (std::exchange(m_package, package) != package) {
        made.reset();
        m_result = {};
    }
    DIHEDRAL_TRY(m_result);
    program = std::move(made);
    return program ? cResult{} : CompileStages(backend, &iBackend::CreateProgram, *package, isMerging, program);
}

cResult sProgram::Compile(iBackend& backend) {
    return native ? cResult{} : m_plainCompilation.Finish(backend, package, false, native);
}

cResult sProgram::CompileMerging(iBackend& backend) {
    if (merging || !CanMerge())
        return {};
    cResult result = m_mergingCompilation.Finish(backend, package, true, merging);
    if (result.Code() != eResult::ShaderError)
        return result;
    isMergingRefused = true;
    Log(eLogLevel::Warning, Concat(result.Message(), "; each of its materials will take a batch"));
    return {};
}

std::shared_ptr<const sShaderPackage> sProgram::SharePackage() const {
    const std::lock_guard lock(ReloadMutex());
    return package;
}

cResult sProgram::CompileAhead(iBackend& backend) {
    return m_plainCompilation.DoAhead(backend, SharePackage(), false);
}

// CompileMerging deals with any failure.
void sProgram::CompileMergingAhead(iBackend& backend) {
    if (const auto shared = SharePackage(); shared->CanMerge())
        static_cast<void>(m_mergingCompilation.DoAhead(backend, shared, true));
}

cResult cProgramCache::Find(const cShader& shader, std::shared_ptr<sProgram>& program) {
    if (shader.Bytes().empty())
        return cResult::Failure(Checks::shaderKind, "no shader was given");
    // Equal shaders from different files stay apart, since hot reload may change one of them.
    const std::string origin = shader.File() != nullptr     ? ToUtf8(*shader.File())
                               : shader.Recipe() != nullptr ? shader.Recipe()
                                                            : "";
    const std::uint64_t key = Hash(shader.Bytes(), Hash(origin));
    const std::lock_guard lock(m_mutex);
    if (const auto known = m_programs.find(key); known != m_programs.end() && (program = known->second.lock()))
        return {};

    auto package = std::make_shared<sShaderPackage>();
    DIHEDRAL_TRY(DecodeShaderPackage(shader.Bytes(), *package));
    std::shared_ptr<sProgram> made(new sProgram,
                                   [this](sProgram* unused) { Destroy(std::unique_ptr<sProgram>(unused)); });
    made->package = std::move(package);
    std::erase_if(m_programs, [](const auto& entry) { return entry.second.expired(); });
    m_programs[key] = program = std::move(made);
    return {};
}

void cProgramCache::Destroy(std::unique_ptr<sProgram> program) {
    if (m_resources.IsOnItsThread())
        return;
    const std::lock_guard lock(m_mutex);
    program->m_nextOrphan = std::move(m_firstOrphan);
    m_firstOrphan = std::move(program);
}

void cProgramCache::DestroyOrphans() {
    const std::lock_guard lock(m_mutex);
    while (m_firstOrphan)
        m_firstOrphan = std::move(m_firstOrphan->m_nextOrphan);
}

} // namespace dihedral::Internal
