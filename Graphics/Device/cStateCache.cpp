#include "cStateCache.h"

#include <Dihedral/Engine/Hash.h>

#include <cmath>

namespace dihedral::Internal {
namespace {

template <typename Key, typename Native, typename Create>
cResult FindOrCreate(std::vector<std::pair<Key, std::unique_ptr<Native>>>& cache, const Key& key, Native*& found,
                     Create create) {
    auto entry =
        std::find_if(cache.begin(), cache.end(), [&](const auto& candidate) { return candidate.first == key; });
    if (entry == cache.end()) {
        std::unique_ptr<Native> native;
        DIHEDRAL_TRY(create(native));
        entry = cache.emplace(cache.end(), key, std::move(native));
    }
    found = entry->second.get();
    return {};
}

cResult MissingAttribute(const sShaderInput& input, const sVertexLayout& layout) {
    std::string names;
    for (const sVertexAttribute& attribute : layout.attributes)
        names += Concat(names.empty() ? "" : ", ", attribute.name);
    return cResult::Failure(Checks::attributeMismatch, "the shader reads '", input.name,
                            "', but the vertex layout has only: ", names);
}

cResult CheckSampler(const sSampler& sampler) {
    if (sampler.filter > eFilter::Linear || sampler.mipFilter > eFilter::Linear || sampler.compare > eCompare::Always ||
        std::max({sampler.wrap, sampler.wrapV, sampler.wrapW}) > eWrap::Border)
        return cResult::Failure(Checks::sampler, "the sampler holds a value outside its enumeration");
    if (!std::isfinite(sampler.border.r + sampler.border.g + sampler.border.b + sampler.border.a))
        return cResult::Failure(Checks::sampler, "the sampler's border colour is not finite");
    if (sampler.anisotropy < 1 || sampler.anisotropy > 16)
        return cResult::Failure(Checks::sampler, "the sampler's anisotropy is ", sampler.anisotropy,
                                ", not from 1 to 16");
    if (sampler.anisotropy > 1 && (sampler.filter != eFilter::Linear || sampler.mipFilter != eFilter::Linear))
        return cResult::Failure(Checks::sampler, "an anisotropy of ", sampler.anisotropy, " needs Linear filters");
    return {};
}

} // namespace

std::string_view NameOf(eScalar scalar) {
    return scalar == eScalar::Float ? "float" : scalar == eScalar::Int ? "int" : "uint";
}

cResult cStateCache::Program(const cShader& shader, std::shared_ptr<sProgram>& program) {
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

cResult cStateCache::Pipeline(const sPipelineSpecification& specification, iPipeline*& pipeline) {
    return FindOrCreate(m_pipelines, specification, pipeline,
                        [&](auto& native) { return m_backend.CreatePipeline(specification, native); });
}

cResult cStateCache::VertexInput(const sEffect& effect, const sVertexLayout& layout, iVertexInput*& input) {
    const sShaderPackage& package = effect.Package();
    sInputKey key{{}, package.inputs, package.readsVertexIndex, package.readsInstanceIndex};
    const std::uint32_t rows =
        ShaderLimits::objectRows + (effect.objectBlock != nullptr ? effect.objectBlock->size / 16 : 0);
    for (std::uint32_t row = 0; row < rows; ++row)
        key.elements.push_back(
            {row, row < ShaderLimits::objectRows ? eVertexFormat::Float4 : eVertexFormat::Uint4, row * 16, true});

    for (const sShaderInput& wanted : package.inputs) {
        const sVertexAttribute* attribute = layout.Find(wanted.name);
        if (attribute == nullptr)
            return MissingAttribute(wanted, layout);
        if (const sVertexFormatInfo& format = Describe(attribute->format); format.Scalar() != wanted.scalar)
            return cResult::Failure(Checks::attributeMismatch, "the shader reads '", wanted.name, "' as ",
                                    NameOf(wanted.scalar), ", but the vertex layout has it as ", format.name);
        key.elements.push_back({wanted.location, attribute->format, attribute->offset, false});
    }
    return FindOrCreate(m_inputs, key, input, [&](auto& native) {
        return m_backend.CreateVertexInput(*effect.program->native, key.elements, native);
    });
}

cResult cStateCache::Sampler(const sSampler& settings, sSamplerState*& sampler) {
    auto known = std::find_if(m_samplers.begin(), m_samplers.end(),
                              [&](const sSamplerState& state) { return state.settings == settings; });
    if (known == m_samplers.end()) {
        DIHEDRAL_TRY(CheckSampler(settings));
        known = m_samplers.insert(m_samplers.end(), {settings, {}});
    }
    sampler = &*known;
    return {};
}

cResult cStateCache::NativeSampler(sSamplerState& sampler, const sShaderResource& declared) {
    std::unique_ptr<iSampler>& native = sampler.natives[SamplerVariant(declared)];
    if (native)
        return {};
    sSampler settings = sampler.settings;
    settings.anisotropy = std::min(settings.anisotropy, m_backend.Info().limits.anisotropy);
    if (declared.scalar != eScalar::Float) {
        settings.filter = settings.mipFilter = eFilter::Nearest;
        settings.anisotropy = 1;
    }
    return m_backend.CreateSampler(settings, declared.kind == eShaderResource::ShadowTexture, native);
}

} // namespace dihedral::Internal
