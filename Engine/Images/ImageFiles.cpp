#include "Codecs.h"

#include <Dihedral/Engine/Files.h>

#include <cstring>

namespace dihedral {
namespace {

// The largest image, and room for its header.
constexpr std::uint64_t imageFileLimit = (std::uint64_t{2} << 30) + 1024;

} // namespace

bool HasSignature(std::span<const std::byte> file, std::string_view signature) {
    return file.size() >= signature.size() && std::memcmp(file.data(), signature.data(), signature.size()) == 0;
}

eFormat FormatForContent(eFormat format, eImageContent content) {
    if (content == eImageContent::Data)
        return format;
    switch (format) {
    case eFormat::RGBA8: return eFormat::RGBA8Srgb;
    case eFormat::BC1: return eFormat::BC1Srgb;
    case eFormat::BC2: return eFormat::BC2Srgb;
    case eFormat::BC3: return eFormat::BC3Srgb;
    case eFormat::BC7: return eFormat::BC7Srgb;
    default: return format;
    }
}

cResult ValidateStoredShape(const sImageShape& shape) {
    cResult result = shape.Validate();
    if (result.Code() == eResult::InvalidArgument)
        return cResult::Failure(eResult::InvalidFile, result.Message());
    return result;
}

cResult ValidateImage(const sImage& image) {
    DIHEDRAL_TRY(image.shape.Validate());
    if (image.bytes.size() != image.shape.Bytes())
        return cResult::Failure(eResult::InvalidArgument, "the image has ", image.bytes.size(),
                                " bytes, but its shape takes ", image.shape.Bytes());
    return {};
}

cResult DecodeImage(std::span<const std::byte> file, eImageContent content, sImage& image) {
    return CatchOutOfMemory([&]() -> cResult {
        if (file.empty())
            return cResult::Failure(eResult::InvalidFile, "the file is empty");
        sImage decoded;
        DIHEDRAL_TRY((HasSignature(file, "DDS ") ? DecodeDds : DecodeWithStb)(file, content, decoded));
        image = std::move(decoded);
        return {};
    });
}

cResult ReadImage(const std::filesystem::path& path, sImage& image, eImageContent content) {
    return CatchOutOfMemory([&]() -> cResult {
        std::vector<std::byte> file;
        DIHEDRAL_TRY(ReadWholeFile(path, imageFileLimit, file));
        return DecodeImage(file, content, image).Within(path);
    });
}

cResult WritePng(const std::filesystem::path& path, const sImage& image) {
    return CatchOutOfMemory([&]() -> cResult {
        DIHEDRAL_TRY(ValidateImage(image).Within(path));
        const eFormat format = image.shape.format;
        if (format != eFormat::R8 && format != eFormat::RGBA8 && format != eFormat::RGBA8Srgb)
            return cResult::Failure(eResult::InvalidArgument, path, ": a PNG holds R8, RGBA8 or RGBA8Srgb, not ",
                                    Describe(format).name);
        std::vector<std::byte> file;
        EncodePng(image, file);
        return WriteWholeFile(path, file);
    });
}

} // namespace dihedral
