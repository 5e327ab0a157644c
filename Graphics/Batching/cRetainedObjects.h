#pragma once

#include "Recording.h"

#include <Dihedral/Graphics/cRetainedList.h>

#include <map>
#include <tuple>

namespace dihedral::Internal {

// Behind a cRetainedList. Objects that could be one instanced command form a group. Within a group, neighbours in
// space are neighbours in the buffer, so each stretch of visible clusters is one command.
class cRetainedObjects final : public cResourceState {
public:
    using cResourceState::cResourceState;

    eRetainedObject Add(sDevice& device, const std::shared_ptr<sMaterialState>& material, const sCheckedDraw& checked,
                        const sDraw& draw);
    cResult Move(sDevice& device, eRetainedObject object, const glm::mat4& transform);
    cResult Remove(sDevice& device, eRetainedObject object);
    cResult Draw(sDevice& device, const sMaterialState* replacement);

    std::size_t Size() const { return m_objects.size() - m_freeObjects.size(); }
    void Measure(sMemoryStatistics& memory) const override { memory.buffers += m_bufferBytes; }

private:
    static constexpr std::uint32_t clusterSize = 32;
    static constexpr std::uint32_t vacant = 0xFFFFFFFF;

    struct sBox {
        sRow center;
        sRow halfSize;
    };
    struct sCluster {
        sBox bounds;
        std::uint32_t count; // its objects come first in its clusterSize places
    };
    struct sGroup {
        std::shared_ptr<sMaterialState> material; // null once the group has emptied
        std::uint32_t range = 0;
        bool isMirrored = false;
        std::uint32_t rowsPerObject = 0;
        std::uint32_t count = 0;
        std::uint32_t firstObject = 0; // in the buffer, at this group's stride
        std::vector<sRow> rows;
        std::vector<std::uint32_t> objects; // for each place, or `vacant`
        std::vector<sCluster> clusters;

        sRow* RowsAt(std::size_t place) { return &rows[place * rowsPerObject]; }
    };
    struct sObject {
        sGroup* group = nullptr;
        std::uint32_t place = 0;
        std::uint32_t generation = 1;
    };

    void Release(sDevice& device) override;
    cResult Find(eRetainedObject object, std::uint32_t& index) const;
    void Insert(sDevice& device, std::uint32_t index, const std::shared_ptr<sMaterialState>& material,
                std::uint32_t range, const sRow* rows);
    void Vacate(sDevice& device, sObject object);
    void Refresh(sDevice& device, sGroup& group, std::uint32_t place);
    void Arrange(sGroup& group, const glm::vec4& sphere);
    static void Bound(sGroup& group, std::size_t cluster, const glm::vec4& sphere);
    cResult Rebuild(sDevice& device);
    cResult ListVisible(sDevice& device, const sMaterialState* replacement);

    std::vector<sObject> m_objects;
    std::vector<std::uint32_t> m_freeObjects;
    std::vector<std::unique_ptr<sGroup>> m_groups;
    std::map<std::tuple<const sMaterialState*, std::uint32_t, bool>, sGroup*> m_groupsByKey;
    bool m_needsRebuild = false; // then clusters and the buffer are stale, and places may be vacant anywhere
    std::unique_ptr<iBuffer> m_buffer;
    std::size_t m_bufferBytes = 0;
    std::vector<sBatch> m_batches;
    std::vector<sDrawCommand> m_commands;
};

} // namespace dihedral::Internal
