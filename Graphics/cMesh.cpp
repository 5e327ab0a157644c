#include "Device/Calls.h"

#include <Dihedral/Engine/Formats/ModelFiles.h>
#include <Dihedral/Graphics/cMesh.h>

namespace dihedral {

using namespace Internal;

namespace {

// Hot reload needs the public mesh, since that holds its handle by value.
struct sOwnedMesh final : cMeshState {
    using cMeshState::cMeshState;

    cMesh* owner = nullptr;
};

cResult ReloadMesh(const std::filesystem::path& path, cMesh& mesh) {
    sModelData model;
    DIHEDRAL_TRY(ReadModel(path, model));
    // The game may go on drawing submeshes that the file no longer has.
    if (model.mesh.submeshes.size() < mesh.SubmeshCount())
        model.mesh.submeshes.resize(mesh.SubmeshCount());
    return mesh.Update(model.mesh);
}

cResult RecordDraw(cFrame& frame, const sBinding& binding, const cMesh& mesh, const sDraw& draw,
                   sIndirectArguments arguments) {
    sCheckedDraw checked;
    DIHEDRAL_TRY(CheckDraw(binding, sAccess::State<cMeshState>(mesh), draw, checked));
    frame.Recorder().Record(binding, draw, checked, std::move(arguments));
    return {};
}

// Out of line, so that the common case needs no stack frame for an sDraw.
DIHEDRAL_NEVER_INLINE void DrawInFull(const cMesh& mesh, const glm::mat4& transform, const glm::vec4& color) {
    mesh.Draw(sDraw{transform, color});
}

} // namespace

cMesh::cMesh(cMesh&& other) noexcept {
    *this = std::move(other);
}

cMesh& cMesh::operator=(cMesh&& other) noexcept {
    if (this != &other) {
        m_handle = std::exchange(other.m_handle, {});
        cResource::operator=(std::move(other));
        if (auto* state = sAccess::State<sOwnedMesh>(*this))
            state->owner = this;
    }
    return *this;
}

cResult cMesh::Initialize(const sMeshData& mesh, std::string_view name) {
    return Initialize(sMeshDescriptor::Of(mesh, name));
}

cResult cMesh::Initialize(const sMeshDescriptor& descriptor) {
    return WithDevice("cMesh::Initialize", [&](sDevice& device) -> cResult {
        const auto state = device.resources.Make<sOwnedMesh>("mesh", descriptor.name, device.meshes, device.collector);
        DIHEDRAL_TRY(state->Replace(descriptor));
        m_handle = state->Handle();
        state->owner = this;
        sAccess::Assign(*this, state);
        return {};
    });
}

cResult cMesh::Load(const std::filesystem::path& path) {
    return WithDevice("cMesh::Load", [&](sDevice& device) -> cResult {
        sModelData model;
        DIHEDRAL_TRY(ReadModel(path, model));
        DIHEDRAL_TRY(Initialize(model.mesh, ToUtf8(path.filename())));
        sOwnedMesh& state = *sAccess::State<sOwnedMesh>(*this);
        device.reloader.Watch(
            sAccess::Share<sOwnedMesh>(*this), [file = Anchor(path)] { return cReloader::Files{file}; },
            [&state](cReloader::Files& files) { return ReloadMesh(files[0], *state.owner); });
        return {};
    });
}

void cMesh::CleanUp() {
    *this = {};
}

cResult cMesh::Update(const sMeshData& mesh) {
    return Update({.vertices = mesh.vertices,
                   .indices = mesh.indices,
                   .layout = &sVertexLayout::Standard(),
                   .submeshes = mesh.submeshes});
}

cResult cMesh::Update(const sMeshDescriptor& descriptor) {
    return WithDevice("cMesh::Update", [&](sDevice&) -> cResult {
        sOwnedMesh* state = nullptr;
        DIHEDRAL_TRY(Usable(*this, "mesh", state));
        DIHEDRAL_TRY(state->Update(descriptor));
        m_handle = state->Handle();
        return {};
    });
}

void cMesh::Draw() const {
    Draw(glm::mat4(1));
}

void cMesh::Draw(const glm::mat4& transform, const glm::vec4& color) const {
    sDevice* device = OwnDevice();
    if (device == nullptr || !device->frame.TryRecord(device->materials.Bound(), m_handle, transform, color))
        [[unlikely]]
        DrawInFull(*this, transform, color);
}

void cMesh::Draw(const sDraw& draw) const {
    WithDeviceOrReport("cMesh::Draw", [&](sDevice& device) {
        return RecordDraw(device.frame, device.materials.Bound(), *this, draw, {});
    });
}

void cMesh::DrawIndirect(const cBuffer& arguments, std::size_t offset, const sDraw& draw) const {
    WithDeviceOrReport("cMesh::DrawIndirect", [&](sDevice& device) -> cResult {
        sBufferState* buffer = nullptr;
        DIHEDRAL_TRY(Usable(arguments, "buffer", buffer));
        DIHEDRAL_TRY(buffer->CheckRange(offset, sizeof(sIndirectDraw)));
        // The counts are fetched before any waiting draw runs.
        if (device.frame.Recorder().HasStorageWrites())
            device.frame.SendWaitingDraws();
        return RecordDraw(device.frame, device.materials.Bound(), *this, draw,
                          {sAccess::Share<sBufferState>(arguments), offset});
    });
}

std::uint32_t cMesh::SubmeshCount() const {
    return IsInitialized() ? sAccess::State<sOwnedMesh>(*this)->SubmeshCount() : 0;
}

} // namespace dihedral
