#include "cShaderReloader.h"

#include "../../Platform/cProcess.h"
#include "../Frame/Pipelines.h"

#include <Dihedral/Engine/Log.h>
#include <Dihedral/Engine/Shaders/sShaderRecipe.h>

#include <random>

namespace dihedral::Internal {
namespace {

template <typename... Parts>
cResult NeedsRestart(const sShaderPackage& package, const Parts&... what) {
    return cResult::Failure(eResult::ShaderError, LabelOf("shader", package.name), ": ", what...,
                            ", which takes a rebuild and a restart");
}

template <typename Item>
auto FindNamed(std::vector<Item>& items, const std::string& name) {
    return std::find_if(items.begin(), items.end(), [&](const Item& item) { return item.name == name; });
}

// Gives `item` a slot that none of `others` has, among those that `competes` says share its kind of slot.
template <typename Item, typename Competes>
bool TakeFreeSlot(Item& item, const std::vector<Item>& others, std::uint32_t slots, Competes competes) {
    for (item.slot = 0; item.slot < slots; ++item.slot) {
        if (std::none_of(others.begin(), others.end(),
                         [&](const Item& other) { return other.slot == item.slot && competes(other); }))
            return true;
    }
    return false;
}

// The running game was compiled against the old blocks, and goes on setting them. One that an edit has left unused
// stays declared, in a spare slot.
cResult KeepBlocks(cShaderGlobals& globals, const sShaderPackage& old, sShaderPackage& edited) {
    std::vector<sShaderBlock> added = edited.blocks;
    for (sShaderBlock block : old.blocks) {
        if (const auto same = FindNamed(added, block.name); same != added.end()) {
            if (same->layout != block.layout)
                return NeedsRestart(old, "the members of the block '", block.name, "' have changed");
            // Bindings hold the Object block's defaults, and the game may be relying on there being some.
            if (block.scope == eBlockScope::Object ? same->defaults != block.defaults
                                                   : same->defaults.empty() && !block.defaults.empty())
                return NeedsRestart(old, "the defaults of the block '", block.name, "' have changed");
            added.erase(same);
        } else if (block.scope != eBlockScope::Object &&
                   TakeFreeSlot(block, edited.blocks, ShaderLimits::blockSlots,
                                [](const sShaderBlock& other) { return other.scope != eBlockScope::Object; })) {
            edited.blocks.push_back(block);
        } else {
            return NeedsRestart(old, "the block '", block.name, "' is no longer used");
        }
    }
    for (const sShaderBlock& block : added) {
        const bool isSubmitted = IsViewBlock(block) || IsOutputBlock(block) ||
                                 (block.scope == eBlockScope::Frame && !globals.Constants(block.layout).bytes.empty());
        if (block.scope == eBlockScope::Object || (block.defaults.empty() && !isSubmitted))
            return NeedsRestart(old, "the game does not supply the block '", block.name, "'");
    }
    return {};
}

// The same for resources, which also keep their order, since materials list them by it.
cResult KeepResources(cShaderGlobals& globals, const sShaderPackage& old, sShaderPackage& edited) {
    const auto isSampled = [](const sShaderResource& resource) {
        return !IsBuffer(resource) && resource.kind != eShaderResource::Image;
    };
    std::vector<sShaderResource> added = edited.resources;
    std::vector<sShaderResource> ordered;
    for (sShaderResource resource : old.resources) {
        resource.layerHalf = 0;
        if (const auto same = FindNamed(added, resource.name); same != added.end()) {
            resource.slot = same->slot;
            resource.layerHalf = same->layerHalf;
            if (same->defaultTexture != eDefaultTexture::None)
                resource.defaultTexture = same->defaultTexture;
            if (resource != *same)
                return NeedsRestart(old, "the declaration of '", resource.name, "' has changed");
            added.erase(same);
        } else if (TakeFreeSlot(
                       resource, edited.resources,
                       isSampled(resource) ? ShaderLimits::textureSlots : ShaderLimits::storageSlots,
                       [&](const sShaderResource& other) { return isSampled(other) == isSampled(resource); })) {
            edited.resources.push_back(resource);
        } else {
            return NeedsRestart(old, "'", resource.name, "' is no longer used");
        }
        ordered.push_back(resource);
    }
    for (const sShaderResource& resource : added) {
        const sResourceBinding& submitted = globals.Resource(resource.name, IsBuffer(resource));
        if (submitted.resource ? !CheckResource(resource, submitted) : resource.defaultTexture == eDefaultTexture::None)
            return NeedsRestart(old, "the game does not supply '", resource.name, "'");
        ordered.push_back(resource);
    }
    edited.resources = std::move(ordered);
    return {};
}

// An edit must not turn the draws that worked into errors.
cResult CheckStillDraws(const cMeshPool& meshes, const sProgram& old, const sEffect& edited) {
    const sShaderPackage& package = edited.Package();
    const auto writes = [](const sShaderPackage& of) {
        return std::ranges::any_of(of.resources, &sShaderResource::IsWritten);
    };
    if (package.IsCompute() != old.package->IsCompute() || writes(package) != writes(*old.package) ||
        package.staysWithinBounds != old.package->staysWithinBounds || package.outputs != old.package->outputs)
        return NeedsRestart(package, "its stages, its outputs or its `#pragma bounded` have changed");
    for (const std::uint32_t layout : old.drawnLayouts) {
        std::vector<sVertexElement> elements;
        DIHEDRAL_TRY(
            MatchVertexLayout(edited, meshes.Layout(layout), elements).Within(LabelOf("shader", package.name)));
    }
    return {};
}

// One run of ShaderBuilder, beside the game. It answers through files, which also works from under Wine.
class cRebuild {
public:
    explicit cRebuild(const std::string& recipe) : m_stem(Concat(recipe, '.', std::random_device{}())) {}
    cRebuild(const cRebuild&) = delete;
    cRebuild& operator=(const cRebuild&) = delete;
    ~cRebuild() {
        std::error_code ignored;
        std::filesystem::remove(m_package, ignored);
        std::filesystem::remove(m_answer, ignored);
    }

    cResult Start(const std::string& recipePath) {
        sShaderRecipe recipe;
        DIHEDRAL_TRY(ReadShaderRecipe(PathFromUtf8(recipePath), recipe));
        recipe.command.insert(recipe.command.end(), {"--output", m_stem + ".shader", "--recipe", m_stem + ".recipe"});
        return m_process.Start(recipe.command);
    }

    std::optional<cResult> Finish(cShaderReloader& reloader, sProgram& program, cReloader::Files& files) {
        constexpr double patienceInSeconds = 60;
        const bool hasEnded = m_process.HasEnded() || m_clock.Seconds() > patienceInSeconds;
        sShaderRecipe answer;
        if (!ReadShaderRecipe(m_answer, answer))
            return hasEnded ? std::optional(
                                  cResult::Failure(eResult::ShaderError, files[0], ": ShaderBuilder gave no answer"))
                            : std::nullopt;
        // A build that fails stops early, so files that it did not reach stay watched.
        for (const std::filesystem::path& file : answer.files) {
            if (std::find(files.begin(), files.end(), file) == files.end())
                files.push_back(file);
        }
        return answer.error.empty() ? reloader.Replace(program, m_package).Within(files[0])
                                    : cResult::Failure(eResult::ShaderError, answer.error);
    }

private:
    std::string m_stem;
    std::filesystem::path m_package = PathFromUtf8(m_stem + ".shader");
    std::filesystem::path m_answer = PathFromUtf8(m_stem + ".recipe");
    cClock m_clock;
    cProcess m_process;
};

cReloader::Files SourcesIn(const std::string& recipePath) {
    sShaderRecipe recipe;
    if (const cResult result = ReadShaderRecipe(PathFromUtf8(recipePath), recipe); !result)
        Log(eLogLevel::Info, Concat(result.Message(), "; this shader will not reload"));
    return recipe.files;
}

} // namespace

cResult cShaderReloader::Replace(sProgram& program, const std::filesystem::path& file) {
    cShader shader;
    DIHEDRAL_TRY(shader.Load(file));
    const auto package = std::make_shared<sShaderPackage>();
    DIHEDRAL_TRY(DecodeShaderPackage(shader.Bytes(), *package));
    DIHEDRAL_TRY(KeepBlocks(m_globals, *program.package, *package));
    DIHEDRAL_TRY(KeepResources(m_globals, *program.package, *package));

    sEffect trial{.program = std::make_shared<sProgram>()};
    trial.program->package = package;
    DIHEDRAL_TRY(trial.program->Compile(m_backend));
    trial.Link(m_globals);
    DIHEDRAL_TRY(CheckStillDraws(m_meshes, program, trial));

    program.earlierPackages.push_back(program.package);
    {
        const std::lock_guard lock(ReloadMutex());
        program.package = package;
    }
    program.pipelines = {};
    program.drawnLayouts.clear();
    program.native = std::move(trial.program->native);
    program.merging.reset();
    program.isMergingRefused = false;
    m_materials.Invalidate();
    for (std::uint32_t slot = 0; slot < m_materials.Inputs().Size(); ++slot) {
        sMaterialInputs& material = m_materials.Inputs()[slot];
        if (material.effect && material.effect->program.get() == &program) {
            material.effect->Link(m_globals);
            material.resources.resize(package->resources.size());
        }
    }
    return {};
}

void cShaderReloader::Watch(const cShader& shader, const std::shared_ptr<sProgram>& watched) {
    sProgram& program = *watched;
    if (const std::filesystem::path* file = shader.File()) {
        m_reloader.Watch(
            watched, [file = *file] { return cReloader::Files{file}; },
            [this, &program](cReloader::Files& files) { return Replace(program, files[0]); });
    } else if (shader.Recipe() != nullptr) {
        const std::string recipe = shader.Recipe();
        m_reloader.Watch(
            watched, [recipe] { return SourcesIn(recipe); },
            [this, &program, recipe,
             running = std::shared_ptr<cRebuild>()](cReloader::Files& files) mutable -> std::optional<cResult> {
                std::optional<cResult> result;
                if (running) {
                    result = running->Finish(*this, program, files);
                } else if (cResult started = (running = std::make_shared<cRebuild>(recipe))->Start(recipe); !started) {
                    result = std::move(started);
                }
                if (result)
                    running.reset();
                return result;
            });
    }
}

} // namespace dihedral::Internal
