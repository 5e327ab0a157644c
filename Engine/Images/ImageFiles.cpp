#include "Codecs.h"

#include "../FileContents.h"
#include "../cInputFile.h"
#include "Maps.h"

#include <Dihedral/Engine/Files.h>

namespace dihedral {
namespace {

bool IsDds(std::span<const std::byte> file) {
    return AsText(file).starts_with("DDS ");
}

} // namespace

eFormat FormatForContent(eFormat format, eImageContent content) {
    if (!IsColor(content))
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
        DIHEDRAL_TRY((IsDds(file) ? DecodeDds : DecodeWithStb)(file, content, decoded));
        if (content == eImageContent::Grey)
            KeepChannels(decoded, 1);
        image = std::move(decoded);
        return {};
    });
}

cResult ReadImage(const std::filesystem::path& path, sImage& image, eImageContent content) {
    return CatchOutOfMemoryFor(path, [&]() -> cResult {
        cInputFile file;
        std::vector<std::byte> bytes;
        DIHEDRAL_TRY(file.Open(path, imageFileLimit));
        DIHEDRAL_TRY(file.ReadStart(bytes));
        if (bytes.size() < file.Size())
            DIHEDRAL_TRY((IsDds(bytes) ? CheckDdsStart : CheckStbStart)(bytes, file.Size(), content).Within(path));
        DIHEDRAL_TRY(file.ReadRest(bytes));
        return ParseImage(bytes, path, image, content);
    });
}

cResult ParseImage(cBytes file, const std::filesystem::path& name, sImage& image, eImageContent content) {
    return CatchOutOfMemoryFor(name, [&] { return DecodeImage(file.Span(), content, image).Within(name); });
}

cResult WritePng(const std::filesystem::path& path, const sImage& image) {
    return CatchOutOfMemoryFor(path, [&]() -> cResult {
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
