#include "Glfw.h"

#include <Dihedral/Engine/Utf8.h>
#include <Dihedral/Platform/cWindow.h>

#include <algorithm>

namespace dihedral {
namespace {

cResult CheckHasClipboard() {
    if (cWindow::HasClipboard())
        return {};
    return cResult::Failure(eResult::InvalidState, "the clipboard needs a real window that a cWindow opened");
}

cResult CheckClipboardText(std::string_view text) {
    for (std::size_t at = 0, length = 0; at < text.size(); at += length) {
        length = Utf8SequenceLength(text.substr(at));
        if (length == 0 || text[at] == '\0')
            return cResult::Failure(eResult::InvalidArgument, "byte ", at, " of the text for the clipboard is ",
                                    length == 0 ? "not UTF-8" : "zero");
    }
    return {};
}

// Another program can put any bytes on an X11 clipboard.
std::string WellFormed(std::string_view text) {
    std::string formed;
    while (!text.empty()) {
        const std::size_t length = Utf8SequenceLength(text);
        formed += length != 0 ? text.substr(0, length) : "\xEF\xBF\xBD";
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return formed;
}

} // namespace

bool cWindow::HasClipboard() {
    return cGlfwUse::IsAny();
}

cResult cWindow::ReadClipboard(std::string& text) {
    DIHEDRAL_TRY(CheckHasClipboard());
    const char* found = nullptr;
    DIHEDRAL_TRY(CheckGlfw(
        "cannot read the clipboard", eResult::DriverError, [&] { found = glfwGetClipboardString(nullptr); },
        GLFW_FORMAT_UNAVAILABLE));
    return CatchOutOfMemory([&] { text = WellFormed(found != nullptr ? found : ""); });
}

cResult cWindow::WriteClipboard(std::string_view text) {
    DIHEDRAL_TRY(CheckHasClipboard());
    DIHEDRAL_TRY(CheckClipboardText(text));
    return CatchOutOfMemory([&] {
        return CheckGlfw("cannot write to the clipboard", eResult::DriverError,
                         [&] { glfwSetClipboardString(nullptr, std::string(text).c_str()); });
    });
}

} // namespace dihedral
