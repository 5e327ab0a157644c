#pragma once

#include <Dihedral/Engine/Log.h>

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace dihedral::tests {

/// Collects warnings and errors while it lives. Any that the test has not taken by then fails it.
class cLogWatch {
public:
    cLogWatch();
    cLogWatch(const cLogWatch&) = delete;
    cLogWatch& operator=(const cLogWatch&) = delete;
    ~cLogWatch();

    /// Checks that a message holds all of `words`, and takes the first that does.
    void Expect(std::initializer_list<std::string_view> words);
    /// Takes the warnings, which debugging gives, about resources that outlive Graphics.
    void AllowOutliving();
    std::vector<std::string> TakeAll();
    /// How often Graphics has said that it draws in software. That fails no test, since many machines have no GPU.
    int SoftwareWarnings() const { return m_softwareWarnings; }

private:
    std::vector<std::string> m_messages;
    int m_softwareWarnings = 0;
    LogCallback m_previous;
};

} // namespace dihedral::tests
