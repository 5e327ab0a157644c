#include "cLogWatch.h"

#include "Results.h"

#include <algorithm>
#include <utility>

namespace dihedral::tests {

cLogWatch::cLogWatch()
    : m_previous(SetLogCallback([this](eLogLevel level, std::string_view message) {
          if (level == eLogLevel::Warning && message.find("drawing in software") != std::string_view::npos)
              ++m_softwareWarnings;
          else if (level != eLogLevel::Info)
              m_messages.emplace_back(message);
      })) {}

cLogWatch::~cLogWatch() {
    SetLogCallback(std::move(m_previous));
    for (const std::string& message : m_messages)
        FAIL_CHECK("unexpected in the log: " << message);
}

void cLogWatch::Expect(std::initializer_list<std::string_view> words) {
    const auto found = std::find_if(m_messages.begin(), m_messages.end(), [&](const std::string& message) {
        return std::all_of(words.begin(), words.end(),
                           [&](std::string_view word) { return message.find(word) != std::string::npos; });
    });
    const bool wasLogged = found != m_messages.end();
    CAPTURE(words);
    CHECK(wasLogged);
    if (wasLogged)
        m_messages.erase(found);
}

void cLogWatch::AllowOutliving() {
    std::erase_if(m_messages,
                  [](const std::string& message) { return message.ends_with("outlives Graphics::CleanUp"); });
}

std::vector<std::string> cLogWatch::TakeAll() {
    return std::exchange(m_messages, {});
}

} // namespace dihedral::tests
