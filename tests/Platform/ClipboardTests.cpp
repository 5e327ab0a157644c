#include "../../Platform/cProcess.h"
#include "Results.h"
#include "cDesktop.h"

#include <Dihedral/Platform/ProgramFolder.h>

namespace dihedral::tests {
namespace {

// It has characters of one to four bytes.
const std::string question = "Prüfung ж € 😀\nsecond line?";

class cClipboardTest {
protected:
    cClipboardTest() { REQUIRE(window.Initialize({.width = 160, .height = 96})); }

    bool AwaitClipboard(std::string_view expected) {
        std::string text;
        return cDesktop(window).Await([&] { return cWindow::ReadClipboard(text) && text == expected; });
    }

    cWindow window;
};

} // namespace

TEST_CASE_METHOD(cClipboardTest, "The clipboard carries UTF-8 to another program and back", "[window][clipboard]") {
    REQUIRE(cWindow::WriteClipboard(question));
    cProcess other;
    REQUIRE(other.Start({ToUtf8(ProgramFolder() / DIHEDRAL_TEST_PROGRAM), "[other-program]"}));
    CHECK(AwaitClipboard("ß" + question));
}

// On X11 a program has to stay for its text to be read. The test above ends this one.
TEST_CASE_METHOD(cClipboardTest, "The other program answers through the clipboard", "[.other-program]") {
    REQUIRE(AwaitClipboard(question));
    REQUIRE(cWindow::WriteClipboard("ß" + question));
    cDesktop(window).Await([] { return false; });
}

TEST_CASE_METHOD(cClipboardTest, "The clipboard refuses what is not text, and needs some window",
                 "[window][clipboard]") {
    REQUIRE(cWindow::WriteClipboard(std::string_view("kept, and no more", 4)));
    CheckFailure(cWindow::WriteClipboard("ab\xC3"), eResult::InvalidArgument, {"byte 2", "UTF-8"});
    CheckFailure(cWindow::WriteClipboard(std::string_view("a\0b", 3)), eResult::InvalidArgument, {"byte 1", "zero"});
    CHECK(AwaitClipboard("kept"));
    REQUIRE(cWindow::WriteClipboard(""));
    CHECK(AwaitClipboard(""));

    REQUIRE(window.Initialize({.headless = true}));
    std::string text;
    CHECK_FALSE(cWindow::HasClipboard());
    CheckFailure(cWindow::ReadClipboard(text), eResult::InvalidState, {"real window"});
    CheckFailure(cWindow::WriteClipboard("text"), eResult::InvalidState, {"real window"});
}

} // namespace dihedral::tests
