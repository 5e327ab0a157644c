#include "Device/sDevice.h"

#include <Dihedral/Graphics/cReadback.h>

#include <glm/matrix.hpp>

#include <cmath>

namespace dihedral {

using namespace Internal;

namespace {

// The rest of Direct3D's range is left for the viewport's size.
constexpr std::int32_t farthestViewportCorner = 16383;

void StartFrame(sDevice& device) {
    sFrame& frame = device.frame;
    if (std::exchange(frame.hasStarted, true))
        return;
    frame.size = device.surface.Size();
    frame.startTime = static_cast<float>(frame.clock.Seconds());
}

// Call before any change to what later draws see.
void ChangeView(sDevice& device) {
    Flush(device);
    device.readySession = sDevice::notReady;
}

sRectangle Intersect(const sRectangle& a, const sRectangle& b) {
    const std::int32_t x = std::max(a.x, b.x);
    const std::int32_t y = std::max(a.y, b.y);
    const auto extent = [](std::int32_t start, std::int64_t endA, std::int64_t endB) {
        return static_cast<std::int32_t>(std::max<std::int64_t>(std::min(endA, endB) - start, 0));
    };
    return {x, y, extent(x, std::int64_t{a.x} + a.width, std::int64_t{b.x} + b.width),
            extent(y, std::int64_t{a.y} + a.height, std::int64_t{b.y} + b.height)};
}

// A reflection in the view, or a flip in the projection, does that. Reversed depth does not, so depth has no say.
bool TurnsFacesOver(const sViewConstants& camera) {
    const glm::mat4 rows = glm::transpose(camera.viewProjection);
    if (glm::vec3(rows[3]) != glm::vec3(0))
        return glm::determinant(glm::mat3(glm::vec3(rows[0]), glm::vec3(rows[1]), glm::vec3(rows[3]))) > 0;
    return (glm::determinant(glm::mat3(camera.view)) < 0) != (glm::determinant(glm::mat2(camera.projection)) < 0);
}

// All but the target, which may have yet to be resized.
sPassView DescribeView(sDevice& device) {
    StartFrame(device);
    const sFrame& frame = device.frame;
    const glm::ivec2 size = frame.pass.target ? frame.pass.target->size : frame.size;
    const sRectangle whole{0, 0, size.x, size.y};

    sPassView view{.viewport = frame.pass.viewport.value_or(whole), .order = frame.pass.order};
    view.scissor = Intersect(Intersect(view.viewport, whole), frame.pass.scissor.value_or(whole));
    sViewConstants& constants = view.constants;
    constants.viewport = {view.viewport.x, view.viewport.y, std::max(view.viewport.width, 1),
                          std::max(view.viewport.height, 1)};
    constants.view = frame.view;
    constants.projection =
        frame.camera ? frame.camera->Projection(constants.viewport.z / constants.viewport.w) : frame.projection;
    constants.viewProjection = constants.projection * constants.view;
    constants.inverseViewProjection = glm::inverse(constants.viewProjection);
    constants.cameraPosition = frame.camera ? frame.camera->Position() : glm::vec3(glm::inverse(frame.view)[3]);
    constants.time = frame.time.value_or(frame.startTime);
    view.isMirrored = TurnsFacesOver(constants);
    return view;
}

// The current pass's target, or null if it has no pixels. The window is resized and cleared when a frame first needs
// it.
cResult OpenTarget(sDevice& device, sTargetState*& target) {
    StartFrame(device);
    sFrame& frame = device.frame;
    target = frame.pass.target.get();
    if (target != nullptr || frame.pass.isRefused || frame.size.x == 0 || frame.size.y == 0)
        return {};
    if (!frame.hasClearedWindow) {
        frame.holdsShownFrame = false;
        DIHEDRAL_TRY(ResizeWindowTarget(device, frame.size));
        frame.window->native->Clear(frame.clear);
        frame.hasClearedWindow = true;
    }
    target = frame.window.get();
    return {};
}

// A marker and a GPU time around some work.
void BeginSection(sDevice& device, std::string_view name) {
    device.backend->BeginMarker(name);
    device.Report(device.timer.Begin(name));
}

void EndSection(sDevice& device) {
    device.Report(device.timer.End());
    device.backend->EndMarker();
}

cResult EndScopesAbove(sDevice& device, std::uint32_t depth) {
    const std::uint32_t open = device.frame.scopes - depth;
    for (; device.frame.scopes > depth; --device.frame.scopes)
        device.backend->EndMarker();
    return open == 0 ? cResult{} : cResult::Failure(Checks::unbalanced, open, " Graphics::BeginScope without EndScope");
}

cResult FinishPass(sDevice& device) {
    ChangeView(device);
    const sPass pass = std::exchange(device.frame.pass, {});
    cResult scopes = CatchOutOfMemory([&] { return EndScopesAbove(device, pass.outerScopes); });
    if (pass.target)
        pass.target->native->Resolve();
    if (pass.isExplicit)
        EndSection(device);
    return scopes;
}

cResult CheckClear(const std::optional<glm::vec4>& color, std::optional<float> depth) {
    if (color && !std::isfinite(color->r + color->g + color->b + color->a))
        return cResult::Failure(Checks::clearValue, "the clear colour (", color->r, ", ", color->g, ", ", color->b,
                                ", ", color->a, ") is not finite");
    if (depth && !(*depth >= 0 && *depth <= 1))
        return cResult::Failure(Checks::clearValue, "the clear depth is ", *depth, ", not from 0 to 1");
    return {};
}

cResult CheckCamera(const glm::mat4& view, const glm::mat4& projection) {
    for (int column = 0; column < 4; ++column) {
        const glm::vec4 sum = view[column] + projection[column];
        if (!std::isfinite(sum.x + sum.y + sum.z + sum.w))
            return cResult::Failure(Checks::camera, "column ", column, " of the view or the projection is not finite");
    }
    return {};
}

cResult CheckRectangle(const std::optional<sRectangle>& area, std::int32_t largestSide, std::int32_t farthestCorner) {
    if (area && (std::min(area->width, area->height) < 0 || std::max(area->width, area->height) > largestSide ||
                 std::min(area->x, area->y) < -farthestCorner || std::max(area->x, area->y) > farthestCorner))
        return cResult::Failure(Checks::rectangle, area->width, 'x', area->height, " at (", area->x, ", ", area->y,
                                ") needs sides from 0 to ", largestSide, " and a corner within ", farthestCorner,
                                " of the origin");
    return {};
}

cResult SubmitResource(sDevice& device, std::string_view name, bool isBuffer, sResourceBinding binding) {
    if (binding.resource && !binding.resource->IsAlive())
        return Unusable(binding.resource.get(), {});
    sResourceBinding& submitted = device.binder.SubmittedResource(name, isBuffer);
    if (submitted.resource != binding.resource || submitted.sampler != binding.sampler) {
        Flush(device);
        submitted = std::move(binding);
    }
    return {};
}

cResult DispatchMaterial(sDevice& device, const cMaterial& material, glm::uvec3 groups,
                         const sIndirectArguments& arguments) {
    sMaterialState* state = nullptr;
    DIHEDRAL_TRY(Usable(material, "material", state));
    if (const std::uint32_t limit = device.backend->Info().limits.dispatchGroups;
        std::max({groups.x, groups.y, groups.z}) > limit)
        return cResult::Failure(Checks::limit, state->Label(), ": ", groups.x, 'x', groups.y, 'x', groups.z,
                                " groups, and the limit is ", limit, " along each axis");
    Flush(device);
    sPassView view = DescribeView(device);
    view.target = device.frame.pass.target.get();
    BeginSection(device, state->Name());
    cResult result = CatchOutOfMemory(
        [&] { return device.renderer.Dispatch(view, device.materials[state->Version()], groups, arguments); });
    EndSection(device);
    return result;
}

cResult ShowFrame(sDevice& device) {
    sTargetState* window = nullptr;
    DIHEDRAL_TRY(OpenTarget(device, window));
    device.frame.holdsShownFrame = window != nullptr;
    if (window != nullptr)
        window->native->Resolve();
    device.timer.EndFrame();
    return device.backend->Present(window != nullptr ? sAccess::State<sTextureState>(window->colors[0])->native.get()
                                                     : nullptr,
                                   device.frame.vsync);
}

// Losing the device outranks any other error, and lasts.
cResult CheckDevice(sDevice& device, cResult result) {
    if (device.loss) {
        const cResult status = device.backend->Status();
        if (result || status.Code() == eResult::DeviceLost)
            result = status;
        if (result.Code() == eResult::DeviceLost)
            device.loss = result;
    }
    return device.loss ? result : device.loss;
}

// RenderDoc's own calls may leave an error behind, as when a headless frame has no window to make a thumbnail of.
cResult FinishCapture(sDevice& device) {
    device.Report(CheckDevice(device, {}));
    cResult result = device.renderDoc.EndFrame();
    static_cast<void>(CheckDevice(device, {}));
    return result;
}

} // namespace

void Internal::PrepareToRecord(sDevice& device) {
    if (device.readySession == device.session)
        return;
    const sViewConstants view = DescribeView(device).constants;
    device.frustum = {view.viewProjection, {view.viewport.z, view.viewport.w}};
    device.readySession = device.binding.session != 0 ? device.session : sDevice::notReady;
}

void Internal::DrawInPass(sDevice& device, const std::function<cResult(const sPassView&)>& draw) {
    const bool needsSection = !device.frame.pass.isExplicit;
    if (needsSection)
        BeginSection(device, cPassTimer::windowName);
    device.Report(CatchOutOfMemory([&]() -> cResult {
        sTargetState* target = nullptr;
        DIHEDRAL_TRY(OpenTarget(device, target));
        sPassView view = DescribeView(device);
        view.target = target;
        return target != nullptr && view.scissor.width != 0 && view.scissor.height != 0 && device.loss ? draw(view)
                                                                                                       : cResult{};
    }));
    if (needsSection)
        EndSection(device);
}

void Internal::Flush(sDevice& device) {
    if (device.queue.IsEmpty())
        return;
    DrawInPass(device, [&device](const sPassView& view) { return device.renderer.Draw(view, device.queue); });
    device.queue.Clear();
    device.indirectArguments.clear();
}

cResult Internal::ResizeWindowTarget(sDevice& device, glm::uvec2 size) {
    sFrame& frame = device.frame;
    if (frame.window && frame.window->size == size)
        return {};
    frame.window.reset();
    frame.windowSettings.width = size.x;
    frame.windowSettings.height = size.y;
    return CreateTarget(device, frame.windowSettings, frame.window);
}

cResult Internal::ShownFrame(const sDevice& device, const cTexture*& texture) {
    if (!device.frame.holdsShownFrame)
        return cResult::Failure(
            Checks::noFrame, "there is no frame to read: ask right after a RenderFrame with a window that has pixels");
    texture = &device.frame.window->colors[0];
    return {};
}

void Graphics::SubmitCamera(const cCamera& camera) {
    Record("Graphics::SubmitCamera", [&](sDevice& device) -> cResult {
        DIHEDRAL_TRY(CheckCamera(camera.View(), camera.Projection(1)));
        if (device.frame.camera == camera)
            return {};
        ChangeView(device);
        device.frame.hasCamera = true;
        device.frame.camera = camera;
        device.frame.view = camera.View();
        return {};
    });
}

void Graphics::SubmitCamera(const glm::mat4& view, const glm::mat4& projection) {
    Record("Graphics::SubmitCamera", [&](sDevice& device) -> cResult {
        DIHEDRAL_TRY(CheckCamera(view, projection));
        if (!device.frame.camera && device.frame.view == view && device.frame.projection == projection)
            return {};
        ChangeView(device);
        device.frame.hasCamera = view != glm::mat4(1) || projection != glm::mat4(1);
        device.frame.camera.reset();
        device.frame.view = view;
        device.frame.projection = projection;
        return {};
    });
}

void Graphics::SubmitTime(float seconds) {
    Record("Graphics::SubmitTime", [&](sDevice& device) -> cResult {
        if (device.frame.time != seconds)
            Flush(device);
        device.frame.time = seconds;
        return {};
    });
}

void Graphics::SubmitClear(const glm::vec4& color, float depth) {
    Record("Graphics::SubmitClear", [&](sDevice& device) -> cResult {
        DIHEDRAL_TRY(CheckClear(color, depth));
        if (device.frame.clear.color != color || device.frame.clear.depth != depth)
            Flush(device);
        device.frame.clear.color = color;
        device.frame.clear.depth = depth;
        return {};
    });
}

void Graphics::SubmitConstants(cConstants<eBlockScope::Frame> constants) {
    Record("Graphics::SubmitConstants", [&](sDevice& device) -> cResult {
        if (constants.Identity() == nullptr)
            return cResult::Failure(Checks::constantsMismatch, "no constants were given");
        const std::span<const std::byte> bytes = constants.Bytes();
        std::vector<std::byte>& submitted = device.binder.SubmittedConstants(constants.Identity()->layout).bytes;
        if (submitted.size() != bytes.size() || std::memcmp(submitted.data(), bytes.data(), bytes.size()) != 0) {
            Flush(device);
            submitted.assign(bytes.begin(), bytes.end());
        }
        return {};
    });
}

void Graphics::SubmitTexture(std::string_view name, const cTexture& texture, const sSampler& sampler) {
    Record("Graphics::SubmitTexture", [&](sDevice& device) -> cResult {
        sResourceBinding binding{sAccess::Share<cResourceState>(texture)};
        DIHEDRAL_TRY(device.states.Sampler(sampler, binding.sampler));
        return SubmitResource(device, name, false, std::move(binding));
    });
}

void Graphics::SubmitBuffer(std::string_view name, const cBuffer& buffer) {
    Record("Graphics::SubmitBuffer", [&](sDevice& device) {
        return SubmitResource(device, name, true, {sAccess::Share<cResourceState>(buffer)});
    });
}

void Graphics::BeginPass(const sPassDescriptor& descriptor) {
    Record("Graphics::BeginPass", [&](sDevice& device) -> cResult {
        sPass& pass = device.frame.pass;
        const bool isNested = pass.isExplicit;
        if (isNested)
            device.Report(FinishPass(device));
        ChangeView(device);
        pass = {.isExplicit = true, .isRefused = true, .order = descriptor.order, .outerScopes = device.frame.scopes};
        const std::string_view targetName =
            descriptor.target != nullptr ? descriptor.target->Name() : cPassTimer::windowName;
        BeginSection(device, descriptor.name.empty() ? targetName : descriptor.name);

        DIHEDRAL_TRY(CheckClear(descriptor.clearColor, descriptor.clearDepth));
        sClear clear{descriptor.clearColor, descriptor.clearDepth, descriptor.clearStencil};
        sTargetState* target = nullptr;
        if (descriptor.target != nullptr) {
            DIHEDRAL_TRY(Usable(*descriptor.target, "render target", target));
            pass.target = sAccess::Share<sTargetState>(*descriptor.target);
            if (!descriptor.keep)
                clear = {clear.color.value_or(*initialContents.color), clear.depth.value_or(*initialContents.depth),
                         clear.stencil.value_or(*initialContents.stencil)};
        }
        pass.isRefused = false;
        DIHEDRAL_TRY(OpenTarget(device, target));
        if (target != nullptr && (clear.color || clear.depth || clear.stencil))
            target->native->Clear(clear);
        return isNested ? cResult::Failure(Checks::unbalanced, "the pass before this one has no EndPass") : cResult{};
    });
}

void Graphics::EndPass() {
    Record("Graphics::EndPass", [](sDevice& device) {
        return device.frame.pass.isExplicit ? FinishPass(device)
                                            : cResult::Failure(Checks::unbalanced, "no pass has begun");
    });
}

void Graphics::SetViewport(const std::optional<sRectangle>& viewport) {
    Record("Graphics::SetViewport", [&](sDevice& device) -> cResult {
        DIHEDRAL_TRY(CheckRectangle(viewport, static_cast<std::int32_t>(device.backend->Info().limits.textureSize),
                                    farthestViewportCorner));
        if (device.frame.pass.viewport != viewport)
            ChangeView(device);
        device.frame.pass.viewport = viewport;
        return {};
    });
}

void Graphics::SetScissor(const std::optional<sRectangle>& scissor) {
    Record("Graphics::SetScissor", [&](sDevice& device) -> cResult {
        DIHEDRAL_TRY(CheckRectangle(scissor, INT32_MAX, INT32_MAX));
        if (device.frame.pass.scissor != scissor)
            Flush(device);
        device.frame.pass.scissor = scissor;
        return {};
    });
}

void Graphics::Dispatch(const cMaterial& material, std::uint32_t groupsX, std::uint32_t groupsY,
                        std::uint32_t groupsZ) {
    Record("Graphics::Dispatch", [&](sDevice& device) {
        return DispatchMaterial(device, material, {groupsX, groupsY, groupsZ}, {});
    });
}

void Graphics::DispatchIndirect(const cMaterial& material, const cBuffer& arguments, std::size_t offset) {
    Record("Graphics::DispatchIndirect", [&](sDevice& device) -> cResult {
        sBufferState* buffer = nullptr;
        DIHEDRAL_TRY(Usable(arguments, "buffer", buffer));
        DIHEDRAL_TRY(buffer->CheckRange(offset, sizeof(glm::uvec3)));
        return DispatchMaterial(device, material, {0, 0, 0}, {sAccess::Share<sBufferState>(arguments), offset});
    });
}

cResult Graphics::RenderFrame() {
    return WithDevice("Graphics::RenderFrame", [](sDevice& device) {
        sFrame& frame = device.frame;
        if (frame.pass.isExplicit) {
            device.Report(FinishPass(device));
            device.Report(cResult::Failure(Checks::unbalanced, "Graphics::BeginPass without EndPass"));
        }
        device.Report(FinishPass(device));
        if (device.loss)
            device.Report(CatchOutOfMemory([&] { return ShowFrame(device); }));

        if (device.renderDoc.IsCapturing())
            device.Report(CatchOutOfMemory([&] { return FinishCapture(device); }));
        device.Report(CatchOutOfMemory([&] {
            device.reloader.Update();
            return cResult{};
        }));

        cResourceList::DestroyOrphans();
        device.Collect();
        device.meshes.EndFrame();
        device.binder.Stream().EndFrame();
        device.renderer.Stream().EndFrame();
        device.renderDoc.BeginFrame();
        frame.hasStarted = frame.hasClearedWindow = false;
        frame.lastStatistics = std::exchange(frame.statistics, {});
        if (device.sawWrongThread.exchange(false))
            device.Report(cResult::Failure(
                Checks::wrongThread,
                "a call on another thread than Graphics::Initialize was ignored; record there with a cDrawList"));
        return CheckDevice(device, std::exchange(frame.firstError, {}));
    });
}

cResult Graphics::ReadFrame(sImage& image) {
    cReadback readback;
    DIHEDRAL_TRY(readback.RequestFrame());
    return readback.Read(image);
}

cResult Graphics::WaitForGpu() {
    return WithDevice("Graphics::WaitForGpu", [](sDevice& device) {
        Flush(device);
        device.meshes.Upload();
        device.backend->WaitUntilIdle();
        return CheckDevice(device, {});
    });
}

void Graphics::SetVsync(bool vsync) {
    Record("Graphics::SetVsync", [&](sDevice& device) -> cResult {
        device.frame.vsync = vsync;
        return {};
    });
}

} // namespace dihedral
