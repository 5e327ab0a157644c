#pragma once

#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Graphics/sDeviceInfo.h>

#include <algorithm>
#include <vector>

// The order and the names of adapters, which are the same on both APIs.
namespace dihedral::Internal {

template <typename Handle>
struct sNativeAdapter {
    sAdapter description;
    Handle handle{};
    std::uint64_t speed = 0; // only its order matters
};

inline bool NamesSoftwareRasterizer(std::string_view renderer) {
    return renderer.find("llvmpipe") != renderer.npos || renderer.find("softpipe") != renderer.npos ||
           renderer.find("SwiftShader") != renderer.npos || renderer.find("Basic Render Driver") != renderer.npos;
}

// Numbers namesakes in the order that they were found, and then puts the fastest first and software last.
template <typename Handle>
void RankAdapters(std::vector<sNativeAdapter<Handle>>& adapters) {
    for (auto adapter = adapters.rbegin(); adapter != adapters.rend(); ++adapter) {
        std::string& name = adapter->description.name;
        const auto number =
            std::count_if(adapter, adapters.rend(), [&](const auto& other) { return other.description.name == name; });
        if (number > 1)
            name += Concat(" #", number);
    }
    std::stable_sort(adapters.begin(), adapters.end(), [](const auto& a, const auto& b) {
        return a.description.isSoftware != b.description.isSoftware ? b.description.isSoftware : a.speed > b.speed;
    });
}

// Leaves only the adapter of that name. An empty name leaves all.
template <typename Handle>
cResult KeepNamedAdapter(std::vector<sNativeAdapter<Handle>>& adapters, std::string_view name) {
    if (name.empty())
        return {};
    std::string names;
    for (const auto& adapter : adapters)
        names += Concat(names.empty() ? "" : ", ", QuoteJson(adapter.description.name));
    std::erase_if(adapters, [&](const auto& adapter) { return adapter.description.name != name; });
    if (adapters.empty())
        return cResult::Failure(eResult::Unsupported, "there is no adapter ", QuoteJson(name), " among [", names, ']');
    return {};
}

template <typename Handle>
std::vector<sAdapter> DescriptionsOf(const std::vector<sNativeAdapter<Handle>>& adapters) {
    std::vector<sAdapter> descriptions;
    descriptions.reserve(adapters.size());
    for (const auto& adapter : adapters)
        descriptions.push_back(adapter.description);
    return descriptions;
}

} // namespace dihedral::Internal
