#include "Device/sDevice.h"

namespace dihedral {

using namespace Internal;

namespace {

bool IsGiven(const sAttachment& attachment) {
    return attachment.texture != nullptr || attachment.format != eFormat::None;
}

// Checks a place in an existing texture, whose size becomes the target's if that has none yet.
cResult CheckPlace(const sAttachment& attachment, glm::uvec2& size) {
    sTextureState* texture = nullptr;
    DIHEDRAL_TRY(Usable(*attachment.texture, "attached texture", texture));
    const sImageShape& shape = texture->shape;
    const bool isVolume = shape.type == eTextureType::Texture3D;
    DIHEDRAL_TRY(texture->CheckSubresource(attachment.mip, isVolume ? 0 : attachment.layer));
    const glm::uvec3 mipSize = shape.MipSize(attachment.mip);
    const auto refuse = [&](const auto&... why) {
        return cResult::Failure(Checks::attachment, texture->Label(), why...);
    };
    if (!texture->isRenderTarget)
        return refuse(" was not initialised with .renderTarget = true");
    if (isVolume && attachment.layer >= mipSize.z)
        return refuse(" has ", mipSize.z, " slices in mip ", attachment.mip, ", so no slice ", attachment.layer);
    if (attachment.format != eFormat::None && attachment.format != shape.format)
        return refuse(" is ", Describe(shape.format).name, ", not ", Describe(attachment.format).name);
    if (size == glm::uvec2(0))
        size = mipSize;
    if (size != glm::uvec2(mipSize))
        return refuse(" is ", mipSize.x, 'x', mipSize.y, " at mip ", attachment.mip, ", but the target is ", size.x,
                      'x', size.y);
    return {};
}

class cTargetBuilder {
public:
    cTargetBuilder(sDevice& device, sTargetState& target) : m_device(device), m_target(target) {}

    cResult Build(const sRenderTargetDescriptor& descriptor) {
        DIHEDRAL_TRY(Check(descriptor));
        m_target.colors.resize(descriptor.colors.size());
        for (std::size_t i = 0; i < descriptor.colors.size(); ++i)
            DIHEDRAL_TRY(AddColor(descriptor.colors[i], Concat(m_target.Name(), " colour ", i), m_target.colors[i]));
        if (IsGiven(descriptor.depth))
            DIHEDRAL_TRY(AddDepth(descriptor.depth));
        m_native.size = m_target.size;
        DIHEDRAL_TRY(m_device.backend->CreateTarget(m_native, m_target.Name(), m_target.native));
        if (m_target.samples > 1)
            m_target.native->Clear(initialContents);
        return {};
    }

private:
    cResult Check(const sRenderTargetDescriptor& descriptor) {
        if (const std::uint32_t limit = m_device.backend->Info().limits.colorTargets; descriptor.colors.size() > limit)
            return cResult::Failure(Checks::limit, "it has ", descriptor.colors.size(), " colours, and the limit is ",
                                    limit);
        if (descriptor.colors.empty() && !IsGiven(descriptor.depth))
            return cResult::Failure(Checks::attachment, "it has neither a colour nor a depth attachment");
        if (descriptor.samples != 1 && descriptor.depth.texture != nullptr)
            return cResult::Failure(Checks::attachment, "depth is not resolved, so with ", descriptor.samples,
                                    " samples give a depth format, not a texture");

        const auto isSlice = [](const sAttachment& color) {
            return color.texture != nullptr && color.texture->Shape().type == eTextureType::Texture3D;
        };
        const auto slices =
            static_cast<std::size_t>(std::count_if(descriptor.colors.begin(), descriptor.colors.end(), isSlice));
        // Direct3D wants one kind of resource in a target, and depth is never 3D.
        if (slices != 0 && (slices != descriptor.colors.size() || IsGiven(descriptor.depth)))
            return cResult::Failure(
                Checks::attachment,
                "a slice of a 3D texture can be attached only with other such slices, and without depth");

        m_target.size = {descriptor.width, descriptor.height};
        m_target.samples = descriptor.samples;
        for (std::size_t i = 0; i <= descriptor.colors.size(); ++i) {
            const bool isDepth = i == descriptor.colors.size();
            const sAttachment& attachment = isDepth ? descriptor.depth : descriptor.colors[i];
            if (attachment.texture != nullptr)
                DIHEDRAL_TRY(CheckPlace(attachment, m_target.size));
            const sFormatInfo& format =
                Describe(attachment.texture != nullptr ? attachment.texture->Shape().format : attachment.format);
            if (IsGiven(attachment) && format.isDepth != isDepth)
                return cResult::Failure(Checks::attachment, format.name, " cannot be a ", isDepth ? "depth" : "colour",
                                        " attachment");
        }
        return {};
    }

    cResult Attach(const sAttachment& attachment, std::string_view name, cTexture& texture, sSubresource& place) {
        std::shared_ptr<sTextureState> state;
        if (attachment.texture != nullptr)
            state = sAccess::Share<sTextureState>(*attachment.texture);
        else
            DIHEDRAL_TRY(CreateTexture(m_device,
                                       {.name = name,
                                        .width = m_target.size.x,
                                        .height = m_target.size.y,
                                        .format = attachment.format,
                                        .renderTarget = true},
                                       state));
        DIHEDRAL_TRY(state->CheckSubresource(attachment.mip, attachment.texture != nullptr ? 0 : attachment.layer));
        place = {state->native.get(), attachment.mip, attachment.layer};
        sAccess::Assign(texture, std::move(state));
        return {};
    }

    cResult AddMultisampled(eFormat format, std::string_view name, sSubresource& place) {
        std::shared_ptr<sTextureState>& surface = m_target.multisampled.emplace_back();
        DIHEDRAL_TRY(CreateBlankTexture(m_device, {{m_target.size.x, m_target.size.y, format}, m_target.samples, true},
                                        Concat(name, " samples"), surface));
        place = {surface->native.get()};
        return {};
    }

    cResult AddColor(const sAttachment& attachment, std::string_view name, cTexture& texture) {
        std::vector<sSubresource>& places = m_target.samples == 1 ? m_native.colors : m_native.resolves;
        sSubresource place;
        DIHEDRAL_TRY(Attach(attachment, name, texture, place));
        if (std::find(places.begin(), places.end(), place) != places.end())
            return cResult::Failure(Checks::attachment, LabelOf("texture", texture.Name()), " is attached twice");
        places.push_back(place);
        if (m_target.samples == 1)
            return {};
        if (texture.Shape().type == eTextureType::Texture3D)
            return cResult::Failure(Checks::formatSupport, "samples cannot be resolved into ",
                                    LabelOf("texture", texture.Name()), ", which is 3D");
        return AddMultisampled(texture.Shape().format, name, m_native.colors.emplace_back());
    }

    cResult AddDepth(const sAttachment& attachment) {
        const std::string name = Concat(m_target.Name(), " depth");
        m_target.depthFormat = attachment.texture != nullptr ? attachment.texture->Shape().format : attachment.format;
        return m_target.samples == 1 ? Attach(attachment, name, m_target.depth, m_native.depth)
                                     : AddMultisampled(attachment.format, name, m_native.depth);
    }

    sDevice& m_device;
    sTargetState& m_target;
    sTargetSpecification m_native;
};

const cTexture& NoTexture() {
    static const cTexture none;
    return none;
}

} // namespace

void sTargetState::Release(sDevice&) {
    native.reset();
    multisampled.clear();
    colors.clear();
    depth.CleanUp();
}

bool sTargetState::DrawsInto(const cResourceState* texture) const {
    const auto isIt = [&](const cTexture& attached) { return sAccess::State<cResourceState>(attached) == texture; };
    return isIt(depth) || std::any_of(colors.begin(), colors.end(), isIt);
}

cResult Internal::CreateTarget(sDevice& device, const sRenderTargetDescriptor& descriptor,
                               std::shared_ptr<sTargetState>& target) {
    auto state = MakeState<sTargetState>(device, "render target", descriptor.name);
    DIHEDRAL_TRY(cTargetBuilder(device, *state).Build(descriptor).Within(state->Label()));
    target = std::move(state);
    return {};
}

cResult cRenderTarget::Initialize(const sRenderTargetDescriptor& descriptor) {
    return WithDevice("cRenderTarget::Initialize", [&](sDevice& device) -> cResult {
        std::shared_ptr<sTargetState> state;
        DIHEDRAL_TRY(CreateTarget(device, descriptor, state));
        sAccess::Assign(*this, state);
        return {};
    });
}

const cTexture& cRenderTarget::Color(std::uint32_t index) const {
    const auto* state = sAccess::State<sTargetState>(*this);
    return state != nullptr && index < state->colors.size() ? state->colors[index] : NoTexture();
}

const cTexture& cRenderTarget::Depth() const {
    return IsInitialized() ? sAccess::State<sTargetState>(*this)->depth : NoTexture();
}

glm::uvec2 cRenderTarget::Size() const {
    return IsInitialized() ? sAccess::State<sTargetState>(*this)->size : glm::uvec2(0);
}

} // namespace dihedral
