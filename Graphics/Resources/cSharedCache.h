#pragma once

#include <Dihedral/Engine/cResult.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace dihedral::Internal {

// Objects that are made once for each distinct key. Some that nobody holds stay, for states that come and go, but only
// up to `roomForUnused`, so that a game that animates a value does not pile them up.
template <typename Key, typename Value, std::size_t roomForUnused>
class cSharedCache {
public:
    // `create` fills a std::unique_ptr<Value>, and returns a cResult.
    template <typename Create>
    cResult FindOrCreate(const Key& key, std::shared_ptr<Value>& found, Create create) {
        auto entry = std::find_if(m_entries.begin(), m_entries.end(),
                                  [&](const auto& candidate) { return candidate.first == key; });
        if (entry == m_entries.end()) {
            if (m_entries.size() >= roomForUnused)
                std::erase_if(m_entries, [](const auto& candidate) { return candidate.second.use_count() == 1; });
            std::unique_ptr<Value> made;
            DIHEDRAL_TRY(create(made));
            entry = m_entries.emplace(m_entries.end(), key, std::move(made));
        }
        found = entry->second;
        return {};
    }

private:
    std::vector<std::pair<Key, std::shared_ptr<Value>>> m_entries;
};

} // namespace dihedral::Internal
