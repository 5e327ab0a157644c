#pragma once

#include <Dihedral/Engine/cResult.h>

#include <cstdint>
#include <string>
#include <vector>

namespace dihedral {

// A program that runs beside this one, without a shell or a window. Destroying it ends the program.
class cProcess {
public:
    cProcess() = default;
    cProcess(const cProcess&) = delete;
    cProcess& operator=(const cProcess&) = delete;
    ~cProcess();

    // Takes the program's path and its arguments, in UTF-8. Call it once.
    cResult Start(const std::vector<std::string>& command);
    // Wine starts a Linux program without giving a handle to it, so such a one never seems to end.
    bool HasEnded();

private:
    std::intptr_t m_handle = 0;
    bool m_hasEnded = false;
};

} // namespace dihedral
