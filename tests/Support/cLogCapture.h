#pragma once

#include <Dihedral/Engine/Log.h>

#include <string>

namespace dihedral::tests {

/// Collects what is logged during its lifetime, a message to a line.
class cLogCapture {
public:
    cLogCapture()
        : m_previous(SetLogCallback([this](eLogLevel, std::string_view message) { m_text.append(message) += '\n'; })) {}
    cLogCapture(const cLogCapture&) = delete;
    cLogCapture& operator=(const cLogCapture&) = delete;
    ~cLogCapture() { SetLogCallback(m_previous); }

    const std::string& Text() const { return m_text; }
    bool Holds(std::string_view words) const { return m_text.find(words) != std::string::npos; }

private:
    std::string m_text;
    LogCallback m_previous;
};

} // namespace dihedral::tests
