#include "Glslang.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#if __has_include(<glslang/SPIRV/GlslangToSpv.h>)
#include <glslang/SPIRV/GlslangToSpv.h>
#else
#include <SPIRV/GlslangToSpv.h> // its place in glslang's source tree
#endif

#include <charconv>
#include <memory>
#include <set>

namespace dihedral::shaders {

namespace {

constexpr std::size_t includeDepthLimit = 32;
constexpr std::size_t includeCountLimit = 1024;
constexpr std::size_t includedByteLimit = 4 << 20;
constexpr auto glslangRules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);

bool ParseUnsigned(std::string_view text, std::uint32_t& number) {
    return std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc{};
}

// glslang knows each file by its number, so no path passes through GLSL text.
class cIncluder final : public glslang::TShader::Includer {
public:
    explicit cIncluder(cSourceFiles& files) : m_files(files) {}

    IncludeResult* includeLocal(const char* name, const char* includer, std::size_t depth) override {
        std::uint32_t file = 0;
        ParseUnsigned(includer, file);
        return Include(name, file, depth);
    }
    IncludeResult* includeSystem(const char* name, const char*, std::size_t depth) override {
        return m_outcome ? Include(name, std::nullopt, depth) : nullptr;
    }
    void releaseInclude(IncludeResult* result) override { delete result; }

    const cResult& Outcome() const { return m_outcome; }

private:
    IncludeResult* Include(std::string_view name, std::optional<std::uint32_t> includer, std::size_t depth) {
        std::uint32_t file = 0;
        if (m_outcome && (depth > includeDepthLimit || ++m_count > includeCountLimit))
            m_outcome = cResult::Failure(eResult::LimitExceeded, name, " is past the limit of ", includeCountLimit,
                                         " includes, ", includeDepthLimit, " deep; does it lack #pragma once?");
        if (m_outcome)
            m_outcome = m_files.ReadInclude(name, includer, file);
        if (!m_outcome)
            return nullptr;
        const sSourceFile& source = m_files.File(file);
        const bool isSkipped = source.isIncludedOnce && !m_included.insert(file).second;
        const std::size_t size = isSkipped ? 0 : source.text.size();
        m_bytes += size;
        if (m_bytes <= includedByteLimit)
            return new IncludeResult(Concat(file), source.text.data(), size, nullptr);
        m_outcome = cResult::Failure(eResult::LimitExceeded, name, " takes the included text past the limit of ",
                                     includedByteLimit, " bytes; does it lack #pragma once?");
        return nullptr;
    }

    cSourceFiles& m_files;
    std::set<std::uint32_t> m_included;
    std::size_t m_count = 0;
    std::size_t m_bytes = 0;
    cResult m_outcome;
};

// `text` is kept by address, and must outlive the shader.
std::unique_ptr<glslang::TShader> MakeGlslangShader(eShaderStage stage, const char* const& text) {
    [[maybe_unused]] static const bool isInitialized = glslang::InitializeProcess();
    static constexpr const char* firstFile = "0";
    constexpr std::array languages{EShLangVertex, EShLangFragment, EShLangCompute};
    auto shader = std::make_unique<glslang::TShader>(languages[static_cast<std::size_t>(stage)]);
    shader->setStringsWithLengthsAndNames(&text, nullptr, &firstFile, 1);
    shader->setEnvInput(glslang::EShSourceGlsl, shader->getStage(), glslang::EShClientVulkan, 100);
    shader->setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
    shader->setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    shader->setAutoMapBindings(true);
    shader->setAutoMapLocations(true);
    return shader;
}

// Later errors mostly follow from the first. Its line reads "ERROR: FILE:LINE: TEXT", or has no place.
std::string_view FirstError(std::string_view log, sPlace& place) {
    constexpr std::string_view prefix = "ERROR: ";
    if (const std::size_t start = log.find(prefix); start != std::string_view::npos)
        log.remove_prefix(start + prefix.size());
    std::string_view text = TakeLine(log);
    std::string_view rest = text;
    if (sPlace found; ParseUnsigned(TakeWord(rest), found.file) && rest.starts_with(':')) {
        rest.remove_prefix(1);
        if (ParseUnsigned(TakeWord(rest), found.line) && rest.starts_with(": ")) {
            place = found;
            text = rest.substr(2);
        }
    }
    for (const std::string_view noise : {"'' :  ", "'' : ", "'#error' : "})
        text.remove_prefix(text.starts_with(noise) ? noise.size() : 0);
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

cResult ErrorFromLog(const cSourceFiles& files, sPlace place, std::string_view log) {
    const std::string_view text = FirstError(log, place);
    if (text.find("non-opaque uniforms outside a block") != std::string_view::npos)
        return files.Error(place, "a uniform must be in a block: write `uniform Material { ... } material;` for each "
                                  "material, `uniform Object { ... } object;` for each object, or another block "
                                  "name for each frame");
    return files.Error(place, text);
}

} // namespace

cResult Preprocess(cSourceFiles& files, const sSection& section, std::span<const std::string> defines, Tokens& tokens) {
    constexpr std::array stageMacros{"DIHEDRAL_VERTEX", "DIHEDRAL_FRAGMENT", "DIHEDRAL_COMPUTE"};
    std::string text = Concat("#version 450\n#extension GL_GOOGLE_include_directive : enable\n#define ",
                              stageMacros[static_cast<std::size_t>(section.stage)], " 1\n");
    for (const std::string& define : defines) {
        const std::size_t equals = define.find('=');
        const std::string name = define.substr(0, equals);
        const std::string value = equals == std::string::npos ? "1" : define.substr(equals + 1);
        if (!IsIdentifier(name) || value.find_first_of("\r\n\\") != std::string::npos ||
            value.find("/*") != std::string::npos)
            return cResult::Failure(eResult::InvalidArgument, files.File(0).path, ": the define ", QuoteJson(define),
                                    " must be NAME or NAME=VALUE, on one line");
        text += Concat("#define ", name, ' ', value, '\n');
    }
    text += Concat("#line 1 \"0\"\n", section.text);

    const char* const source = text.c_str();
    const auto shader = MakeGlslangShader(section.stage, source);
    cIncluder includer(files);
    std::string output;
    if (shader->preprocess(GetDefaultResources(), 450, ECoreProfile, false, false, glslangRules, &output, includer)) {
        tokens = SplitTokens(output);
        return {};
    }
    if (includer.Outcome().Code() == eResult::ShaderError)
        return includer.Outcome();
    sPlace place = section.start;
    const std::string_view error = FirstError(shader->getInfoLog(), place);
    const bool isInclude = !includer.Outcome() && error.starts_with("'#include'");
    return files.Error(place, isInclude ? includer.Outcome().Message() : error);
}

cResult CompileToSpirv(const cSourceFiles& files, eShaderStage stage, sPlace start, const std::string& glsl,
                       std::vector<std::uint32_t>& spirv) {
    const char* const source = glsl.c_str();
    const auto shader = MakeGlslangShader(stage, source);
    if (!shader->parse(GetDefaultResources(), 450, false, glslangRules))
        return ErrorFromLog(files, start, shader->getInfoLog());
    glslang::TProgram program;
    program.addShader(shader.get());
    if (!program.link(glslangRules))
        return ErrorFromLog(files, start, program.getInfoLog());
    spirv.clear();
    glslang::SpvOptions options;
    options.generateDebugInfo = true;
    glslang::GlslangToSpv(*program.getIntermediate(shader->getStage()), spirv, &options);
    return {};
}

} // namespace dihedral::shaders
