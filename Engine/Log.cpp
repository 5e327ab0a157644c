#include <Dihedral/Engine/Log.h>
#include <Dihedral/Engine/cResult.h>

#include <cstdio>
#include <mutex>
#include <utility>

#ifdef _WIN32
#include <windows.h>
#endif

namespace dihedral {
namespace {

void PrintToStandardError(eLogLevel level, std::string_view message) {
    if (level == eLogLevel::Info)
        return;
    const std::string line = Concat(level == eLogLevel::Error ? "error: " : "warning: ", message, '\n');
    std::fwrite(line.data(), 1, line.size(), stderr);
#ifdef _WIN32
    OutputDebugStringA(line.c_str());
#endif
}

struct sLogSink {
    std::recursive_mutex mutex;
    LogCallback callback = PrintToStandardError;
};

// Never destroyed, so that the destructors of statics can still log.
sLogSink& LogSink() {
    static auto* const sink = new sLogSink;
    return *sink;
}

} // namespace

LogCallback SetLogCallback(LogCallback callback) {
    const std::lock_guard lock(LogSink().mutex);
    return std::exchange(LogSink().callback, callback ? std::move(callback) : PrintToStandardError);
}

void Log(eLogLevel level, std::string_view message) {
    UnlessOutOfMemory([&] {
        const std::lock_guard lock(LogSink().mutex);
        LogSink().callback(level, message);
    });
}

} // namespace dihedral
