#include "cStateCache.h"

#include <Dihedral/Engine/Hash.h>

#include <cmath>

namespace dihedral::Internal {
namespace {

template <typename Key, typename Value, typename Create>
cResult FindOrCreate(std::vector<std::pair<Key, std::shared_ptr<Value>>>& cache, const Key& key,
                     std::shared_ptr<Value>& found, Create create) {
    auto entry =
        std::find_if(cache.begin(), cache.end(), [&](const auto& candidate) { return candidate.first == key; });
    if (entry == cache.end()) {
        // Some unused entries stay, for states that come and go. A game that animates a value must not pile them up.
        constexpr std::size_t roomForUnused = 128;
        if (cache.size() >= roomForUnused)
            std::erase_if(cache, [](const auto& candidate) { return candidate.second.use_count() == 1; });
        std::unique_ptr<Value> made;
        DIHEDRAL_TRY(create(made));
        entry = cache.emplace(cache.end(), key, std::move(made));
    }
    found = entry->second;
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

cResult cStateCache::Pipeline(const sPipelineSpecification& specification, std::shared_ptr<iPipeline>& pipeline) {
    return FindOrCreate(m_pipelines, specification, pipeline,
                        [&](auto& native) { return m_backend.CreatePipeline(specification, native); });
}

cResult cStateCache::VertexInput(const sEffect& effect, const sVertexLayout& layout,
                                 std::shared_ptr<iVertexInput>& input) {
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

cResult cStateCache::Sampler(const sSampler& settings, std::shared_ptr<sSamplerState>& sampler) {
    return FindOrCreate(m_samplers, settings, sampler, [&](std::unique_ptr<sSamplerState>& made) {
        made = std::make_unique<sSamplerState>(sSamplerState{settings});
        return CheckSampler(settings);
    });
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
