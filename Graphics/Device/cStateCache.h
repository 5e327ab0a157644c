#pragma once

#include "cMaterialTable.h"
#include "cMeshPool.h"

#include <map>

namespace dihedral::Internal {

// Objects that are made once for each distinct description, so that equal state is the same pointer.
class cStateCache {
public:
    explicit cStateCache(iBackend& backend) : m_backend(backend) {}

    cResult Program(const cShader& shader, std::shared_ptr<sProgram>& program);
    cResult Pipeline(const sPipelineSpecification& specification, std::shared_ptr<iPipeline>& pipeline);
    // Fails if the layout cannot feed the program.
    cResult VertexInput(const sEffect& effect, const sVertexLayout& layout, std::shared_ptr<iVertexInput>& input);
    cResult Sampler(const sSampler& settings, std::shared_ptr<sSamplerState>& sampler);
    cResult NativeSampler(sSamplerState& sampler, const sShaderResource& declared);

    static std::size_t SamplerVariant(const sShaderResource& declared) {
        return declared.kind == eShaderResource::ShadowTexture ? 1 : declared.scalar != eScalar::Float ? 2 : 0;
    }

private:
    // With the elements, what settles a Direct3D input signature.
    struct sInputKey {
        std::vector<sVertexElement> elements;
        std::vector<sShaderInput> inputs;
        bool readsVertexIndex;
        bool readsInstanceIndex;

        bool operator==(const sInputKey&) const = default;
    };

    iBackend& m_backend;
    std::map<std::uint64_t, std::weak_ptr<sProgram>> m_programs;
    std::vector<std::pair<sPipelineSpecification, std::shared_ptr<iPipeline>>> m_pipelines;
    std::vector<std::pair<sInputKey, std::shared_ptr<iVertexInput>>> m_inputs;
    std::vector<std::pair<sSampler, std::shared_ptr<sSamplerState>>> m_samplers;
};

std::string_view NameOf(eScalar scalar);

} // namespace dihedral::Internal
