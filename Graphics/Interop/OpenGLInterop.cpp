#include "../../Engine/Images/Pixels.h"
#include "../Device/Start.h"
#include "SharedTextures.h"

#include <Dihedral/Graphics/OpenGLInterop.h>

namespace dihedral {

using namespace Internal;

namespace {

template <typename Function>
cResult WithOpenGL(std::string_view call, Function function) {
    return WithSharing<iOpenGLSharing>(eApi::OpenGL, call, function);
}

cResult DescribeMirror(iOpenGLSharing& sharing, const OpenGLInterop::sFramebuffer& framebuffer,
                       sRenderTargetDescriptor& descriptor) {
    sFramebufferFormats formats;
    DIHEDRAL_TRY(sharing.DescribeFramebuffer(framebuffer.framebuffer, formats));
    descriptor = {framebuffer.name, framebuffer.width, framebuffer.height, {}, {formats.depth}};
    descriptor.samples = formats.samples;
    for (const eFormat format : formats.colors)
        descriptor.colors.push_back({format});
    if (formats.colors.empty())
        return {};
    eFormat& first = descriptor.colors[0].format;
    const eFormat byDefault = framebuffer.framebuffer == 0 && IsRgba8(first) ? eFormat::RGBA8Srgb : first;
    const eFormat wanted = framebuffer.colorFormat != eFormat::None ? framebuffer.colorFormat : byDefault;
    if (wanted != first && !(IsRgba8(wanted) && IsRgba8(first)))
        return cResult::Failure(Checks::formatSupport, "its colour is ", Describe(first).name, ", not ",
                                Describe(wanted).name);
    first = wanted;
    return {};
}

} // namespace

cResult OpenGLInterop::Initialize(const sGuestDescriptor& descriptor) {
    return StartAsGuest(eApi::OpenGL, nullptr, descriptor.debug, descriptor.shaderCache);
}

OpenGLInterop::Function OpenGLInterop::FindFunction(const char* name) {
    sDevice* device = OwnDevice();
    return device != nullptr && name != nullptr && device->backend->Info().api == eApi::OpenGL
               ? static_cast<const iOpenGLSharing*>(device->backend->Sharing())->FindFunction(name)
               : nullptr;
}

cResult OpenGLInterop::GetTexture(const cTexture& texture, std::uint32_t& name) {
    return WithOpenGL("OpenGLInterop::GetTexture", [&](sDevice& device, iOpenGLSharing& sharing) -> cResult {
        const iTexture* own = nullptr;
        DIHEDRAL_TRY(ShareTexture(device, texture, own));
        name = static_cast<std::uint32_t>(sharing.HandleOf(*own));
        return {};
    });
}

cResult OpenGLInterop::WrapTexture(cTexture& texture, std::uint32_t name, const sWrapDescriptor& descriptor) {
    return WithOpenGL("OpenGLInterop::WrapTexture", [&](sDevice& device, iOpenGLSharing& sharing) {
        return WrapGameTexture(device, sharing, name, descriptor, texture);
    });
}

cResult OpenGLInterop::WrapFramebuffer(cRenderTarget& target, const sFramebuffer& framebuffer) {
    return WithOpenGL("OpenGLInterop::WrapFramebuffer", [&](sDevice&, iOpenGLSharing& sharing) -> cResult {
        const std::string label = LabelOf("render target", framebuffer.name);
        sRenderTargetDescriptor descriptor;
        DIHEDRAL_TRY(DescribeMirror(sharing, framebuffer, descriptor).Within(label));
        DIHEDRAL_TRY(target.Initialize(descriptor));
        const auto state = sAccess::Share<sTargetState>(target);
        target.CleanUp(); // without its mirror it would draw where nobody looks
        DIHEDRAL_TRY(sharing.CreateMirror(framebuffer.framebuffer, *state->native, state->mirror).Within(label));
        sAccess::Assign(target, state);
        return {};
    });
}

} // namespace dihedral
