#include "cSourceFiles.h"

#include <Dihedral/Engine/Files.h>

#include <algorithm>
#include <utility>

namespace dihedral::shaders {

namespace {

constexpr std::uint64_t sourceByteLimit = 1 << 20;

constexpr std::pair<std::string_view, std::string_view> embeddedIncludes[] = {
#include "EmbeddedIncludes.inc"
};

std::string WithLineFeeds(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!text.substr(i).starts_with("\r\n"))
            result += text[i] == '\r' ? '\n' : text[i];
    }
    return result + '\n';
}

// Also joins continued lines. What follows a joined line keeps its number. Returns the line of an unclosed comment.
std::optional<std::uint32_t> StripComments(std::string_view text, std::string& result) {
    std::size_t heldLines = 0;
    bool isDirective = false;
    bool isQuoted = false;
    bool isLineComment = false;
    while (!text.empty()) {
        std::size_t length = 1;
        if (text.starts_with("\\\n")) {
            ++heldLines;
            length = 2;
        } else if (text[0] == '\n') {
            result.append(1 + std::exchange(heldLines, 0), '\n');
            isDirective = isQuoted = isLineComment = false;
        } else if (isLineComment || (!isQuoted && text.starts_with("//"))) {
            isLineComment = true;
        } else if (!isQuoted && text.starts_with("/*")) {
            const std::size_t end = text.find("*/", 2);
            if (end == std::string_view::npos)
                return static_cast<std::uint32_t>(std::count(result.begin(), result.end(), '\n') + heldLines + 1);
            length = end + 2;
            const std::size_t lines = std::count(text.begin(), text.begin() + end, '\n');
            heldLines += isDirective ? lines : 0;
            result.append(isDirective ? 0 : lines, '\n') += ' ';
        } else {
            isDirective |= text[0] == '#';
            isQuoted ^= text[0] == '"';
            result += text[0];
        }
        text.remove_prefix(length);
    }
    return std::nullopt;
}

// Empty, with `line` unchanged, unless the line is a directive.
std::string_view TakeDirective(std::string_view& line) {
    const std::size_t start = line.find_first_not_of(" \t");
    if (start == std::string_view::npos || line[start] != '#')
        return {};
    line.remove_prefix(start + 1);
    return TakeWord(line);
}

// These add nothing to what ShaderBuilder accepts anyway, and sources written for other tools often name them.
bool IsImpliedExtension(std::string_view name) {
    return name == "GL_GOOGLE_include_directive" || name == "GL_ARB_shading_language_include" ||
           name == "GL_ARB_separate_shader_objects" || name == "GL_ARB_shading_language_420pack";
}

} // namespace

cResult cSourceFiles::Prepare(std::uint32_t file, std::string_view contents) {
    if (contents.starts_with("\xEF\xBB\xBF"))
        contents.remove_prefix(3);
    if (contents.find('\0') != std::string_view::npos)
        return Error({file, 1}, "the file holds zero bytes, as UTF-16 does; save it as UTF-8");
    std::string stripped;
    if (const auto line = StripComments(WithLineFeeds(contents), stripped))
        return Error({file, *line}, "this comment never ends");

    sSourceFile& source = m_files[file];
    for (std::string_view text = stripped; !text.empty(); source.text += '\n') {
        const std::string_view line = TakeLine(text);
        std::string_view rest = line;
        const std::string_view directive = TakeDirective(rest);
        const std::string_view word = TakeWord(rest);
        if (directive == "version") {
            if (word != "450")
                source.text += Concat("#error shaders are GLSL 450, but this file asks for version ", word);
        } else if (directive == "extension") {
            if (!IsImpliedExtension(word))
                source.text += Concat("#error the extension ", word, " is not available on both APIs");
        } else if (directive == "pragma") {
            source.isIncludedOnce |= word == "once";
            if (word != "once" && word != "optimize" && word != "debug")
                source.text += Concat(pragmaStart, ' ', word, rest, ' ', pragmaEnd);
        } else if (directive != "line") {
            source.text += line;
        }
    }
    return {};
}

cResult cSourceFiles::Read(const std::filesystem::path& path, std::optional<std::string_view> embedded,
                           std::uint32_t& file) {
    std::error_code error;
    std::filesystem::path identity = embedded ? path : std::filesystem::canonical(path, error);
    for (file = 0; file < m_files.size() && !error; ++file) {
        if (m_files[file].identity == identity)
            return {};
    }
    std::vector<std::byte> bytes;
    if (!embedded)
        DIHEDRAL_TRY(ReadWholeFile(path, sourceByteLimit, bytes));
    file = static_cast<std::uint32_t>(m_files.size());
    m_files.push_back({.path = path, .identity = std::move(identity), .isEmbedded = embedded.has_value()});
    return Prepare(file, embedded.value_or(std::string_view(reinterpret_cast<char*>(bytes.data()), bytes.size())));
}

// What a file with only a fragment stage gets. It ignores the camera and the transform.
constexpr std::string_view fullScreenStage = "in vec3 inPosition; out vec2 uv; void main() { "
                                             "uv = inPosition.xy * vec2(0.5, -0.5) + 0.5; "
                                             "gl_Position = vec4(inPosition.xy, 0.0, 1.0); }\n";

cResult cSourceFiles::ReadSections(const std::filesystem::path& path, std::vector<sSection>& sections) {
    sPlace place;
    DIHEDRAL_TRY(Read(path, std::nullopt, place.file));

    std::string common;
    int openConditions = 0;
    for (std::string_view text = File(0).text; !text.empty(); ++place.line) {
        const std::string_view line = TakeLine(text);
        std::string_view rest = line;
        const std::string_view directive = TakeDirective(rest);
        openConditions += directive.starts_with("if") - (directive == "endif");
        if (TakeWord(rest) != pragmaStart || TakeWord(rest) != "stage") {
            (sections.empty() ? common : sections.back().text) += Concat(line, '\n');
            continue;
        }
        const std::string_view name = TakeWord(rest);
        const std::size_t index = std::find(stageNames.begin(), stageNames.end(), name) - stageNames.begin();
        if (index == shaderStageCount || TakeWord(rest) != pragmaEnd)
            return Error(place, "#pragma stage takes one of vertex, fragment and compute");
        if (openConditions > 0)
            return Error(place, "#pragma stage cannot stand inside #if");
        const auto stage = static_cast<eShaderStage>(index);
        for (const sSection& other : sections) {
            if (other.stage == stage)
                return Error(place, "the ", name, " stage already starts on line ", other.start.line);
            if (other.stage == eShaderStage::Compute || stage == eShaderStage::Compute)
                return Error(place, "a compute stage needs a file of its own");
        }
        sections.push_back({stage, place, Concat(common, "#line ", place.line + 1, '\n')});
    }

    if (sections.empty())
        return Error({}, "there is no stage; start each with a line such as #pragma stage vertex");
    if (sections.back().stage == eShaderStage::Vertex)
        std::reverse(sections.begin(), sections.end());
    if (const sPlace start = sections.front().start; sections.front().stage == eShaderStage::Fragment)
        sections.insert(sections.begin(),
                        {eShaderStage::Vertex, start, Concat("#line ", start.line, '\n', fullScreenStage)});
    return {};
}

cResult cSourceFiles::ReadInclude(std::string_view name, std::optional<std::uint32_t> includer, std::uint32_t& file) {
    std::string portableName(name);
    std::replace(portableName.begin(), portableName.end(), '\\', '/');
    const std::filesystem::path relative = PathFromUtf8(portableName);
    for (const auto& [embeddedName, text] : embeddedIncludes) {
        if (embeddedName == portableName)
            return Read(relative, text, file);
    }

    std::vector<std::filesystem::path> folders = m_includeFolders;
    if (includer)
        folders.insert(folders.begin(), File(*includer).path.parent_path());
    std::string searched = "Dihedral's own includes";
    for (const std::filesystem::path& folder : folders) {
        std::error_code error;
        if (std::filesystem::exists(folder / relative, error))
            return Read(folder / relative, std::nullopt, file);
        searched += Concat(", ", folder.empty() ? "." : folder);
    }
    return cResult::Failure(eResult::FileNotFound, "cannot find ", name, " in ", searched);
}

std::vector<std::filesystem::path> cSourceFiles::PathsOnDisk() const {
    std::vector<std::filesystem::path> paths;
    for (const sSourceFile& file : m_files) {
        if (!file.isEmbedded)
            paths.push_back(file.path);
    }
    return paths;
}

} // namespace dihedral::shaders
