#pragma once

#include <Dihedral/Engine/iArchive.h>

#include <map>
#include <span>
#include <string>

namespace dihedral::tests {

/// Files by their paths, with slashes.
class cMemoryArchive final : public iArchive {
public:
    bool Contains(const std::filesystem::path& path) const override { return files.contains(path.generic_string()); }
    cResult Read(const std::filesystem::path& path, std::vector<std::byte>& bytes) const override {
        const auto file = std::as_bytes(std::span(files.at(path.generic_string())));
        bytes.assign(file.begin(), file.end());
        return {};
    }

    std::map<std::string, std::string> files;
};

} // namespace dihedral::tests
