#include "Device/Calls.h"
#include "Uploads/Uploads.h"

#include <Dihedral/Engine/Formats/ModelFiles.h>
#include <Dihedral/Graphics/Extension.h>

namespace dihedral {

using namespace Internal;

namespace {

cResult ReloadMesh(const std::filesystem::path& path, cMeshState& mesh) {
    sModelData model;
    DIHEDRAL_TRY(ReadModel(path, model));
    mesh.FinishUploads();
    DIHEDRAL_TRY(CheckUsable(&mesh, "mesh"));
    // The game may go on drawing submeshes that the file no longer has.
    if (model.mesh.submeshes.size() < mesh.SubmeshCount())
        model.mesh.submeshes.resize(mesh.SubmeshCount());
    return mesh.Replace(sMeshDescriptor::Of(model.mesh));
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
        CleanUp();
        if (auto* state = sAccess::State<cMeshState>(other))
            state->SetHolder(&m_handle);
        other.m_handle = {};
        cResource::operator=(std::move(other));
    }
    return *this;
}

cMesh::~cMesh() {
    CleanUp();
}

cResult cMesh::Initialize(const sMeshData& mesh, std::string_view name) {
    return Initialize(sMeshDescriptor::Of(mesh, name));
}

cResult cMesh::Initialize(const sMeshDescriptor& descriptor) {
    return WithDeviceOnAnyThread("cMesh::Initialize", [&](sDevice& device) -> cResult {
        auto state = device.resources.Make<cMeshState>("mesh", descriptor.name, device.meshes, device.collector);
        DIHEDRAL_TRY(IsFrameThread() ? state->Replace(descriptor)
                                     : Uploads::ReplaceMesh(device.uploads, device.backend->FrontFace(), state,
                                                            cUploadQueue::eRole::Creates, descriptor));
        CleanUp();
        state->SetHolder(&m_handle);
        sAccess::Assign(*this, std::move(state));
        return {};
    });
}

cResult cMesh::Load(const std::filesystem::path& path) {
    return WithDeviceOnAnyThread("cMesh::Load", [&](sDevice&) -> cResult {
        sModelData model;
        DIHEDRAL_TRY(ReadModel(path, model));
        DIHEDRAL_TRY(Initialize(model.mesh, ToUtf8(path.filename())));
        const auto state = sAccess::Share<cMeshState>(*this);
        return Extension::WatchFiles(state, {Anchor(path)},
                                     [&mesh = *state](cReloader::Files& files) { return ReloadMesh(files[0], mesh); });
    });
}

void cMesh::CleanUp() {
    if (auto* state = sAccess::State<cMeshState>(*this))
        state->SetHolder(nullptr);
    m_handle = {};
    cResource::CleanUp();
}

cResult cMesh::Update(const sMeshData& mesh) {
    return Update({.vertices = mesh.vertices,
                   .indices = mesh.indices,
                   .layout = &sVertexLayout::Standard(),
                   .submeshes = mesh.submeshes});
}

cResult cMesh::Update(const sMeshDescriptor& descriptor) {
    return WithDeviceOnAnyThread("cMesh::Update", [&](sDevice& device) -> cResult {
        cMeshState* state = nullptr;
        DIHEDRAL_TRY(Usable(*this, "mesh", state));
        return IsFrameThread()
                   ? state->Update(descriptor)
                   : Uploads::ReplaceMesh(device.uploads, device.backend->FrontFace(),
                                          sAccess::Share<cMeshState>(*this), cUploadQueue::eRole::Changes, descriptor);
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
    if (!IsInitialized())
        return 0;
    const auto& state = *sAccess::State<cMeshState>(*this);
    return state.HasUploads() ? state.Given().submeshCount : state.SubmeshCount();
}

glm::vec4 cMesh::BoundingSphere() const {
    if (m_handle.Session() != 0)
        return m_handle.sphere;
    const auto* state = sAccess::State<cMeshState>(*this);
    return state != nullptr ? state->Given().sphere : glm::vec4(0);
}

} // namespace dihedral
