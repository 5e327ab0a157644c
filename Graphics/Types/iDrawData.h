#pragma once

#include <Dihedral/Engine/cResult.h>

namespace dihedral::Extension {

/// Data that grows as draws are recorded, such as their joint matrices, and that each draw finds by an offset. Updating
/// a buffer for each draw would end its batch, so the frame asks for all of it at once.
class iDrawData {
public:
    virtual ~iDrawData() = default;

    /// Recorded draws are about to go to the GPU. Unlike at other times, they see the buffers that this call updates or
    /// submits. It must not draw.
    virtual cResult Upload() = 0;
    /// No draw refers to the data any more.
    virtual void EndFrame() = 0;
};

} // namespace dihedral::Extension
