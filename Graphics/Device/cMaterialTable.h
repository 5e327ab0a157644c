#pragma once

#include "../Batching/cDrawQueue.h"
#include "ResourceStates.h"
#include "cSlotTable.h"

#include <array>

namespace dihedral::Internal {

// One sSampler, with the native objects that shaders have needed of it so far.
struct sSamplerState {
    sSampler settings;
    std::array<std::unique_ptr<iSampler>, 3> natives; // plain, comparing, and for integer textures
};

// What feeds one of a shader's resources.
struct sResourceBinding {
    std::shared_ptr<cResourceState> resource;
    std::shared_ptr<sSamplerState> sampler;
    std::uint32_t mip = 0;

    bool operator==(const sResourceBinding&) const = default;
};

// Whether `bound` is the kind of thing that the shader declares.
cResult CheckResource(const sShaderResource& declared, const sResourceBinding& bound);

// Constants, with where they are in the flush that last used them.
struct sConstants {
    std::vector<std::byte> bytes; // empty until they are supplied
    std::uint64_t stagedInFlush = 0;
    std::uint32_t offset = 0;
};

struct sProgram {
    std::shared_ptr<const sShaderPackage> package;
    std::unique_ptr<iProgram> native;
    std::vector<std::shared_ptr<iVertexInput>> inputs; // by vertex layout, where known
    // Those that hot reload has replaced. Bindings still point into them.
    std::vector<std::shared_ptr<const sShaderPackage>> earlierPackages;
};

struct sEffect {
    static constexpr std::uint32_t ordered = 0;

    struct sBlock {
        const sShaderBlock* declared = nullptr;
        sConstants* submitted = nullptr; // null for the Material block
        sConstants defaults;
    };

    std::string name;
    std::shared_ptr<sProgram> program;
    cRenderState renderState;
    // Neighbouring draws may swap places only if they have the same class, and it is not `ordered`.
    std::uint32_t orderClass = ordered;
    std::uint8_t outputMask = 0;
    bool readsView = false; // otherwise a mirroring camera does not concern it
    const sShaderBlock* objectBlock = nullptr;
    std::vector<sBlock> blocks;                              // all but the Object block
    std::vector<const sResourceBinding*> submittedResources; // in the package's order
    std::array<std::shared_ptr<iPipeline>, 4> pipelines;     // by mirroring and multisampling, where known

    // The batcher's and the binder's notes.
    std::uint64_t lastRun = 0;
    std::uint32_t firstBatchOfRun = 0;
    std::uint64_t checkedInFlush = 0;

    const sShaderPackage& Package() const { return *program->package; }
    // Fills in everything that follows from the program and the render state.
    void Link(sDevice& device);
};

// One version of a material. It never changes: setting anything makes a new one.
struct sMaterialVersion {
    std::shared_ptr<sEffect> effect;
    std::vector<sResourceBinding> resources; // in the package's order
    sConstants constants;
    const std::string* name = nullptr; // while the cMaterial lives
    bool isCullable = false;

    std::uint64_t preparedInFlush = 0;
    bool isUsable = false;

    std::string Label() const;
};

using cMaterialTable = cSlotTable<sMaterialVersion>;

// What Bind hands to the draws that follow it.
struct sBinding {
    cDrawKey key;
    const sShaderBlock* objectBlock = nullptr;
    std::uint32_t session = 0; // 0 while nothing is bound
    bool isCullable = false;
};

// Behind a cMaterial, and behind a cEffect too, which is a material that sets nothing.
struct sMaterialState final : cResourceState {
    using cResourceState::cResourceState;

    sBinding binding;
    std::shared_ptr<const sShaderPackage> package;

    std::uint32_t Version() const { return binding.key.Material(); }
    // Starts a version of `effect` with nothing set, or else one that copies the current version.
    sMaterialVersion& Revise(sDevice& device, const std::shared_ptr<sEffect>& effect = nullptr);
    void Release(sDevice& device) override;
};

} // namespace dihedral::Internal
