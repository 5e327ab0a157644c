#pragma once

#include "cDrawKey.h"
#include "cOrderClass.h"
#include "cProgramCache.h"
#include "cShaderGlobals.h"

namespace dihedral::Internal {

// A program with a render state, which the versions of materials share.
struct sEffect {
    struct sBlock {
        const sShaderBlock* declared = nullptr;
        const sConstants* submitted = nullptr; // null for the Material block and those that the library fills
        bool isView = false;
        sConstants defaults;
        bool isOutput = false;
    };

    // What settles a pipeline, besides the effect.
    struct sUse {
        std::uint32_t layout = 0;
        ePrimitive primitive = ePrimitive::Triangle;
        eFacing facing = eFacing::Kept;
        sTargetFormats targets;
        bool isMerging = false;
        bool isCounted = false;

        bool operator==(const sUse&) const = default;
    };

    std::string name;
    std::shared_ptr<sProgram> program;
    cRenderState renderState;
    cOrderClass orderClass;
    std::uint32_t serial = 0;    // the order in which effects and materials were made
    bool hasHadMaterial = false; // through std::atomic_ref
    std::uint8_t outputMask = 0;
    const sShaderBlock* materialBlock = nullptr;
    const sShaderBlock* objectBlock = nullptr;
    std::vector<sBlock> blocks;                                         // all but the Object block
    std::vector<const sResourceBinding*> submittedResources;            // in the package's order
    std::vector<std::pair<sUse, std::shared_ptr<iPipeline>>> pipelines; // for its uses so far

    // The binder's note.
    std::uint64_t checkedInFlush = 0;

    const sShaderPackage& Package() const { return *program->package; }
    // Fills in everything that follows from the program and the render state.
    void Link(cShaderGlobals& globals);
};

} // namespace dihedral::Internal
