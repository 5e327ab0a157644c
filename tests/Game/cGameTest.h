#pragma once

#include "Results.h"
#include "cScratchFolder.h"

#include <Dihedral/Engine/Images/sImage.h>

#include <string>
#include <vector>

namespace dihedral::tests {

using Arguments = std::vector<std::string>;

struct sGameRun {
    int exitCode = 0;
    std::string output{};
    std::string errors{}; ///< Without the warning that a machine with no GPU gives.
    bool warnedOfSoftware = false;
};

/// Runs the executable that the environment names in MYGAME, by default on the API in MYGAME_API.
class cGameTest {
protected:
    static std::string Api();
    /// The name of a file in a folder whose own name has spaces and letters outside ASCII.
    std::string File(std::string_view name) const { return ToUtf8(m_folder.Path(name)); }
    std::string WriteFile(std::string_view name, std::string_view contents) const;

    sGameRun Run(const Arguments& arguments) const;
    /// Requires a headless run that succeeds and logs no error.
    sImage Screenshot(Arguments arguments, const std::string& api = Api()) const;
    std::vector<std::string> SceneNames() const;

private:
    cScratchFolder m_folder;
};

std::size_t CountOf(std::string_view word, std::string_view text);

} // namespace dihedral::tests
