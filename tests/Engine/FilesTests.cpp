#include "Results.h"
#include "cScratchFolder.h"

#include <Dihedral/Engine/Files.h>

namespace dihedral::tests {

TEST_CASE("Writing replaces a file and leaves nothing else behind") {
    const cScratchFolder folder;
    const auto path = folder.Write("naïve.txt", "the old and longer text");
    REQUIRE(WriteWholeFile(path, "new"));
    std::vector<std::byte> bytes;
    REQUIRE(ReadWholeFile(path, 3, bytes));
    CHECK(bytes == std::vector{std::byte{'n'}, std::byte{'e'}, std::byte{'w'}});
    CHECK(std::distance(std::filesystem::directory_iterator(folder.Path()), {}) == 1);
}

TEST_CASE("File errors name the file and the cause") {
    const cScratchFolder folder;
    std::vector<std::byte> bytes;
    CheckFailure(ReadWholeFile(folder.Path("ж.obj"), 9, bytes), eResult::FileNotFound, {"ж.obj", "no such file"});
    CheckFailure(ReadWholeFile(folder.Path(), 9, bytes), eResult::FileError, {"is a folder"});
    CheckFailure(ReadWholeFile(folder.Write("big", "12345"), 4, bytes), eResult::LimitExceeded, {"5 bytes", "is 4"});
    CheckFailure(WriteWholeFile(folder.Path("absent/a.png"), "x"), eResult::FileError, {"a.png", "cannot write"});
    CheckFailure(WriteWholeFile(folder.Path(), "x"), eResult::FileError, {"not a file"});
}

} // namespace dihedral::tests
