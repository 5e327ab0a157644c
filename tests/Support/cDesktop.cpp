#include "cDesktop.h"

#include "Results.h"

#include <Dihedral/Platform/cClock.h>

#include <thread>

namespace dihedral::tests {

bool cDesktop::Await(const std::function<bool()>& isDone) {
    for (const cClock clock; clock.Seconds() < patience; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
        HandleEvents();
        m_window.Poll();
        if (isDone())
            return true;
    }
    return false;
}

sImage ImageFromScreenBytes(glm::uvec2 size, const void* pixels) {
    const auto* first = static_cast<const std::byte*>(pixels);
    sImage image{{size.x, size.y}, {first, first + std::size_t{4} * size.x * size.y}};
    for (std::size_t i = 0; i < image.bytes.size(); i += 4) {
        std::swap(image.bytes[i], image.bytes[i + 2]);
        image.bytes[i + 3] = std::byte{255};
    }
    return image;
}

} // namespace dihedral::tests
