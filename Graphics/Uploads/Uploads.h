#pragma once

#include "../Resources/cMaterialState.h"
#include "../Resources/cMeshState.h"
#include "../Resources/cTextureFactory.h"
#include "../Resources/cUploadQueue.h"
#include "../Resources/sBufferState.h"

// What other threads do in place of the frame's own calls. Each checks its arguments as those do, copies and converts
// them, and queues what is left to do.
namespace dihedral::Internal::Uploads {

cResult ReplaceMesh(cUploadQueue& queue, eWinding winding, const std::shared_ptr<cMeshState>& mesh,
                    cUploadQueue::eRole role, const sMeshDescriptor& descriptor);

cResult CreateTexture(cUploadQueue& queue, cTextureFactory& factory, const sTextureDescriptor& descriptor,
                      std::shared_ptr<sTextureState>& texture);
// `read` is called on the frame's thread.
cResult UpdateTexture(cUploadQueue& queue, iBackend& backend, const std::shared_ptr<sTextureState>& texture,
                      sTextureRegion region, std::span<const std::byte> pixels, cGeneratedMips::Reader read);

// Both take what has been checked.
cResult CreateBuffer(cUploadQueue& queue, iBackend& backend, const std::shared_ptr<sBufferState>& buffer,
                     std::span<const std::byte> contents);
cResult UpdateBuffer(cUploadQueue& queue, iBackend& backend, const std::shared_ptr<sBufferState>& buffer,
                     std::size_t offset, std::span<const std::byte> contents);

cResult SetConstants(cUploadQueue& queue, const std::shared_ptr<cMaterialState>& material,
                     cConstants<eBlockScope::Material> constants);
cResult SetConstant(cUploadQueue& queue, const std::shared_ptr<cMaterialState>& material, std::string_view name,
                    cConstantValue value);
cResult SetStencilReference(cUploadQueue& queue, const std::shared_ptr<cMaterialState>& material,
                            std::uint8_t reference);
// `kind` is a literal. The binding gets its sampler, if it has one, from `samplers`.
cResult SetResource(cUploadQueue& queue, const std::shared_ptr<cMaterialState>& material, std::string_view kind,
                    std::string_view name, sResourceBinding binding, cSamplerCache& samplers,
                    const std::optional<sSampler>& sampler);

} // namespace dihedral::Internal::Uploads
