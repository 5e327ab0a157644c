#include "cFamilies.h"

#include <bit>

namespace dihedral::Internal {

std::shared_ptr<const sFamily> cFamilies::Find(const Key& key) {
    auto found = m_families.find(key);
    if (found == m_families.end()) {
        if (m_families.size() >= m_sizeToForgetAt)
            ForgetUnused();
        if (m_freeNumbers.empty()) {
            m_freeNumbers.reserve(std::bit_ceil(m_numberLimit + 1));
            m_freeNumbers.push_back(m_numberLimit++);
        }
        found = m_families.emplace(key, std::make_shared<sFamily>(sFamily{m_freeNumbers.back()})).first;
        m_freeNumbers.pop_back();
    }
    // An unused family may be found through addresses that now mean other things, so it counts as new.
    if (found->second.use_count() == 1)
        found->second->serial = ++m_lastSerial;
    return found->second;
}

void cFamilies::ForgetUnused() {
    std::erase_if(m_families, [&](const auto& entry) {
        const bool isUnused = entry.second.use_count() == 1;
        if (isUnused)
            m_freeNumbers.push_back(entry.second->number);
        return isUnused;
    });
    m_sizeToForgetAt = 2 * m_families.size() + 256;
}

} // namespace dihedral::Internal
