#pragma once

#include "../Resources/sEffect.h"

namespace dihedral::Internal {

// Decides, once for both APIs, what the effect's render state comes to in one of its uses.
sFixedState FixedStateOf(const sEffect& effect, const sEffect::sUse& use);
// Lists where the effect's vertex stage finds each input. It fails if the layout cannot feed it.
cResult MatchVertexLayout(const sEffect& effect, const sVertexLayout& layout, std::vector<sVertexElement>& elements);

// Null until CreatePipelineFor has made it.
inline const iPipeline* FindPipeline(const sEffect& effect, const sEffect::sUse& use) {
    for (const auto& [known, pipeline] : effect.pipelines) {
        if (known == use)
            return pipeline.get();
    }
    return nullptr;
}

// `layout` is the one that `use` gives the number of. Effects with one program and equal states share the result.
cResult CreatePipelineFor(iBackend& backend, sEffect& effect, const sEffect::sUse& use, const sVertexLayout& layout);

} // namespace dihedral::Internal
