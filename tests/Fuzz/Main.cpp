#include "Readers.h"

#include <Dihedral/Engine/Files.h>
#include <Dihedral/Engine/Log.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses the names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

namespace dihedral::fuzz {
namespace {

struct sReader {
    std::string_view name;
    bool (*check)(std::string_view file);
    std::vector<std::string> (*samples)();
    void (*seal)(std::span<char> file) = nullptr;
};

constexpr sReader readers[] = {
    {"obj", CheckObj, ObjSamples},
    {"mtl", CheckMtl, MtlSamples},
    {"3vn", CheckThreeVn, ThreeVnSamples},
    {"mesh", CheckMesh, MeshSamples, SealMesh},
    {"gltf", CheckGltf, GltfSamples, SealGlb},
    {"scene", CheckSceneMesh, SceneMeshSamples, SealMesh},
    {"dds", CheckDds, DdsSamples, SealDds},
    {"shader", CheckShader, ShaderSamples, SealShader},
};

const sReader* g_reader = nullptr;

void CheckPrintable(std::string_view message) {
    Require(message.size() < 2048, "a message is short");
    Require(std::none_of(message.begin(), message.end(), [](unsigned char letter) { return letter < ' '; }),
            "a message is one line, with no control characters");
}

void WriteSamples(const std::filesystem::path& corpus) {
    std::filesystem::create_directories(corpus);
    int number = 0;
    for (const std::string& sample : g_reader->samples()) {
        Require(g_reader->check(sample), "the samples are valid");
        Require(WriteWholeFile(corpus / Concat("sample", ++number), sample), "the corpus can be written");
    }
}

// Replaces the reader's name with our options for libFuzzer, which later ones override.
void ChooseReader(int& count, char**& values) {
    for (const sReader& reader : readers)
        if (count > 2 && reader.name == values[1])
            g_reader = &reader;
    if (g_reader == nullptr) {
        std::fputs("usage: Fuzzer obj|mtl|3vn|mesh|gltf|scene|dds|shader CORPUS_FOLDER|FILE [libFuzzer's options]\n",
                   stderr);
        std::exit(EXIT_FAILURE);
    }
    if (const std::filesystem::path input = values[2]; !is_regular_file(input))
        WriteSamples(input);

    const auto dictionary = std::filesystem::path(values[0]).replace_filename(Concat(g_reader->name, ".dict"));
    // Files stay shorter than the longest name, so that whatever is read can be saved.
    static std::string options[] = {Concat("-dict=", dictionary), "-max_len=4000", "-malloc_limit_mb=16",
                                    "-timeout=10"};
    static std::vector<char*> arguments{values[0]};
    for (std::string& option : options)
        arguments.push_back(option.data());
    arguments.insert(arguments.end(), values + 2, values + count + 1);
    count = static_cast<int>(arguments.size() - 1);
    values = arguments.data();
}

} // namespace

void Require(bool isKept, std::string_view promise) {
    if (isKept)
        return;
    std::fputs(Concat("broken promise: ", promise, '\n').c_str(), stderr);
    std::abort();
}

void Require(const cResult& result, std::string_view promise) {
    if (!result)
        Require(false, Concat(promise, ": ", result.Message()));
}

void CheckRefusal(const cResult& result, std::string_view start) {
    const eResult code = result.Code();
    if (code != eResult::InvalidFile && code != eResult::LimitExceeded && code != eResult::Unsupported)
        Require(result, "a refusal blames the file");
    Require(result.Message().starts_with(start) && result.Message().size() > start.size() + 8,
            "a refusal names the file and a reason");
    CheckPrintable(result.Message());
}

extern "C" int LLVMFuzzerInitialize(int* count, char*** values) {
    SetLogCallback([](eLogLevel, std::string_view message) { CheckPrintable(message); });
    ChooseReader(*count, *values);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    g_reader->check({reinterpret_cast<const char*>(data), size});
    return 0;
}

// Sealing here, not in the check, makes each finding a file that any program of ours can be given.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
    size = LLVMFuzzerMutate(data, size, capacity);
    if (g_reader->seal != nullptr && seed % 32 != 0)
        g_reader->seal({reinterpret_cast<char*>(data), size});
    return size;
}
// NOLINTEND(readability-identifier-naming)

} // namespace dihedral::fuzz
