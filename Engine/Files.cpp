#include <Dihedral/Engine/Files.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace dihedral {
namespace {

struct sFileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, sFileCloser>;

OpenFile OpenBinary(const std::filesystem::path& path, bool write) {
#ifdef _WIN32
    return OpenFile(_wfopen(path.c_str(), write ? L"wb" : L"rb"));
#else
    return OpenFile(std::fopen(path.c_str(), write ? "wb" : "rb"));
#endif
}

bool FlushToDisk(std::FILE* file) {
#ifdef _WIN32
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
#else
    return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
#endif
}

std::error_code LastFileError() {
    return {errno, std::generic_category()};
}

std::error_code WriteNewFile(const std::filesystem::path& path, std::span<const std::byte> bytes) {
    const OpenFile file = OpenBinary(path, true);
    const bool written = file &&
                         (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size()) &&
                         FlushToDisk(file.get());
    return written ? std::error_code{} : LastFileError();
}

} // namespace

std::filesystem::path Anchor(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(path, error);
    return error ? path : absolute;
}

cResult MeasureFile(const std::filesystem::path& path, std::uint64_t sizeLimit, std::uint64_t& size) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (status.type() == std::filesystem::file_type::not_found)
        return cResult::Failure(eResult::FileNotFound, path, ": no such file");
    if (!error && !is_regular_file(status))
        return cResult::Failure(eResult::FileError, path, is_directory(status) ? ": is a folder" : ": is not a file");
    if (!error)
        size = std::filesystem::file_size(path, error);
    if (error)
        return cResult::Failure(eResult::FileError, path, ": cannot read: ", error.message());
    if (size > sizeLimit)
        return cResult::Failure(eResult::LimitExceeded, path, ": has ", size, " bytes, and the limit is ", sizeLimit);
    return {};
}

cResult ReadWholeFile(const std::filesystem::path& path, std::uint64_t sizeLimit, std::vector<std::byte>& bytes) {
    return CatchOutOfMemory([&]() -> cResult {
        std::uint64_t size = 0;
        DIHEDRAL_TRY(MeasureFile(path, std::min<std::uint64_t>(sizeLimit, bytes.max_size()), size));
        const OpenFile file = OpenBinary(path, false);
        if (!file)
            return cResult::Failure(eResult::FileError, path, ": cannot read: ", LastFileError().message());
        std::vector<std::byte> contents(static_cast<std::size_t>(size));
        if (size != 0 && std::fread(contents.data(), 1, contents.size(), file.get()) != contents.size())
            return cResult::Failure(eResult::FileError, path, ": cannot read all of its ", size, " bytes");
        bytes = std::move(contents);
        return {};
    });
}

cResult WriteWholeFile(const std::filesystem::path& path, std::span<const std::byte> bytes) {
    return CatchOutOfMemory([&]() -> cResult {
        // Replace the file that a link points to, not the link, and keep its permissions.
        std::error_code ignored;
        const std::filesystem::file_status old = std::filesystem::status(path, ignored);
        if (exists(old) && !is_regular_file(old))
            return cResult::Failure(eResult::FileError, path, ": cannot write: it exists and is not a file");
        const std::filesystem::path target = exists(old) && is_symlink(path, ignored) ? canonical(path, ignored) : path;
        const std::filesystem::path partial = target.parent_path() / Concat('.', std::random_device{}(), ".partial");

        std::error_code error = WriteNewFile(partial, bytes);
        if (!error && exists(old))
            permissions(partial, old.permissions(), ignored);
        if (!error)
            std::filesystem::rename(partial, target, error);
        if (!error)
            return {};
        std::filesystem::remove(partial, ignored);
        return cResult::Failure(eResult::FileError, path, ": cannot write: ", error.message());
    });
}

} // namespace dihedral
