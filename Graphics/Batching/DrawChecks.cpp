#include "DrawChecks.h"

#include "cTransform.h"

namespace dihedral::Internal {
namespace {

cResult CheckDrawOf(const cMeshState& mesh, const sBinding& binding, const sDraw& draw, sCheckedDraw& checked) {
    if (binding.session == 0)
        return cResult::Failure(Checks::nothingBound, "no effect or material is bound");
    DIHEDRAL_TRY(CheckTransform(draw.transform));
    if (draw.submesh != wholeMesh && draw.submesh >= mesh.SubmeshCount())
        return cResult::Failure(Checks::submesh, "there is no submesh ", draw.submesh, " among its ",
                                mesh.SubmeshCount());
    checked.range = draw.submesh == wholeMesh ? mesh.WholeRange() : mesh.SubmeshRange(draw.submesh);
    checked.sphere = draw.submesh == wholeMesh ? mesh.Sphere() : mesh.SubmeshSphere(draw.submesh);

    const sShaderBlock* block = binding.objectBlock;
    if (draw.constants.Identity() != nullptr) {
        checked.constants = draw.constants.Bytes().data();
        return CheckConstants(block, "Object", draw.constants.Identity(), draw.constants.Bytes().size());
    }
    if (block != nullptr && block->defaults.empty())
        return cResult::Failure(Checks::constantsMismatch,
                                "the shader's Object block has no default, so pass its struct as sDraw::constants");
    checked.constants = block != nullptr ? block->defaults.data() : nullptr;
    return {};
}

} // namespace

cResult CheckDraw(const sBinding& binding, const cMeshState* mesh, const sDraw& draw, sCheckedDraw& checked) {
    if (mesh != nullptr && mesh->NeedsItsUploads())
        mesh->FinishUploads();
    DIHEDRAL_TRY(CheckUsable(mesh, "mesh"));
    const cResult result = CheckDrawOf(*mesh, binding, draw, checked);
    return result ? cResult{} : result.Within(mesh->Label());
}

} // namespace dihedral::Internal
