#include "cProcess.h"

#include <system_error>

#ifdef _WIN32
#include <windows.h>
#else
#include <csignal>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace dihedral {

#ifdef _WIN32

namespace {

// The C runtime splits a command line again. It halves the backslashes before a quote, and leaves others alone.
std::string QuoteArgument(std::string_view argument) {
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char letter : argument) {
        if (letter == '"')
            quoted.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        quoted += letter;
    }
    return quoted.append(backslashes, '\\') + '"';
}

} // namespace

cResult cProcess::Start(const std::vector<std::string>& command) {
    std::string joined;
    for (const std::string& argument : command)
        joined += Concat(joined.empty() ? "" : " ", QuoteArgument(argument));
    std::wstring line = PathFromUtf8(joined).native();
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    PROCESS_INFORMATION process{};
    if (!CreateProcessW(PathFromUtf8(command[0]).c_str(), line.data(), nullptr, nullptr, FALSE, CREATE_NO_WINDOW,
                        nullptr, nullptr, &startup, &process))
        return cResult::Failure(eResult::FileError, "cannot start ", command[0], " (Windows error ", GetLastError(),
                                ')');
    if (process.hThread != nullptr)
        CloseHandle(process.hThread);
    m_handle = reinterpret_cast<std::intptr_t>(process.hProcess);
    return {};
}

bool cProcess::HasEnded() {
    m_hasEnded = m_handle != 0 && WaitForSingleObject(reinterpret_cast<HANDLE>(m_handle), 0) == WAIT_OBJECT_0;
    return m_hasEnded;
}

cProcess::~cProcess() {
    if (m_handle == 0)
        return;
    if (!HasEnded())
        TerminateProcess(reinterpret_cast<HANDLE>(m_handle), 1);
    CloseHandle(reinterpret_cast<HANDLE>(m_handle));
}

#else

cResult cProcess::Start(const std::vector<std::string>& command) {
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i)
        arguments[i] = const_cast<char*>(command[i].c_str());
    pid_t child = 0;
    if (const int error = posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ); error != 0)
        return cResult::Failure(eResult::FileError, "cannot start ", command[0], ": ",
                                std::generic_category().message(error));
    m_handle = child;
    return {};
}

bool cProcess::HasEnded() {
    m_hasEnded = m_hasEnded || (m_handle != 0 && waitpid(static_cast<pid_t>(m_handle), nullptr, WNOHANG) != 0);
    return m_hasEnded;
}

cProcess::~cProcess() {
    if (m_handle == 0 || HasEnded())
        return;
    kill(static_cast<pid_t>(m_handle), SIGKILL);
    waitpid(static_cast<pid_t>(m_handle), nullptr, 0);
}

#endif

} // namespace dihedral
