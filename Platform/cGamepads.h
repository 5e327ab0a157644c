#pragma once

#include <Dihedral/Platform/cGamepad.h>

#include <array>
#include <cstddef>

namespace dihedral {

/// The machine's gamepads, each in a slot that it keeps while it is connected. Use it on the main thread. It finds pads
/// only while some cWindow has a real window open, whether or not that has the focus.
class cGamepads {
public:
    static constexpr std::size_t slots = 16;

    /// Call once in each frame, after cWindow::Poll. A tap that begins and ends between two calls is not seen.
    void Poll();

    /// Past the last slot, a pad that is not connected.
    const cGamepad& operator[](std::size_t slot) const;
    /// Every slot.
    const cGamepad* begin() const { return m_pads.data(); }
    const cGamepad* end() const { return m_pads.data() + slots; }
    /// For a game with one player: the pad that was last taken up, which is the first until another is used.
    const cGamepad& Active() const { return m_pads[m_active]; }

    /// As cGamepad::SetDeadZones, for every slot.
    cResult SetDeadZones(const sDeadZones& zones);
    /// Teaches GLFW pads that it does not know, from lines in the format of SDL's gamecontrollerdb.txt. They last until
    /// the last window closes. If a line is malformed, the others still count.
    static cResult AddMappings(std::string_view lines);

private:
    std::array<cGamepad, slots> m_pads;
    std::size_t m_active = 0;
};

} // namespace dihedral
