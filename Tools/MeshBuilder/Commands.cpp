#include "Commands.h"

#include "../Depfile.h"
#include "Scenes.h"
#include "Textures.h"

#include <Dihedral/Engine/Formats/ModelFiles.h>
#include <Dihedral/Engine/Geometry/Prism.h>
#include <Dihedral/Engine/Geometry/Shapes.h>
#include <Dihedral/Engine/Scenes/SceneFiles.h>

#include <fast_float/fast_float.h>

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace dihedral::MeshBuilder {
namespace {

/// Says on standard error what is being done, once the work has proved long.
class cProgress {
public:
    sReadOptions ForReading(const std::filesystem::path& path) {
        const auto report = [this, path](float fraction) {
            if (Clock::now() - m_lastReport > std::chrono::milliseconds(250))
                Report(Concat("reading ", path, ": ", static_cast<int>(fraction * 100), '%'));
        };
        return {.progress = report};
    }

    /// Announces a step that has no progress of its own to give.
    void Begin(const std::string& step, std::size_t indexCount) {
        constexpr std::size_t longWork = 1'500'000;
        if (indexCount >= longWork)
            Report(step);
    }

private:
    using Clock = std::chrono::steady_clock;

    void Report(const std::string& line) {
        std::fprintf(stderr, "%s\n", line.c_str());
        m_lastReport = Clock::now();
    }

    Clock::time_point m_lastReport = Clock::now();
};

struct sNamedShape {
    const char* name;
    sMeshData (*generate)();
};

constexpr sNamedShape namedShapes[] = {
    {"triangle", GeometryFactory::GenerateTriangle},
    {"quad", GeometryFactory::GenerateQuad},
    {"fullscreen-quad", GeometryFactory::GenerateFullscreenQuad},
    {"cube", GeometryFactory::GenerateCube},
    {"plane", [] { return GeometryFactory::GeneratePlane(); }},
    {"sphere", [] { return GeometryFactory::GenerateSphere(); }},
    {"icosphere", [] { return GeometryFactory::GenerateIcosphere(); }},
    {"cylinder", [] { return GeometryFactory::GenerateCylinder(); }},
    {"cone", [] { return GeometryFactory::GenerateCone(); }},
    {"torus", [] { return GeometryFactory::GenerateTorus(); }},
    {"capsule", [] { return GeometryFactory::GenerateCapsule(); }},
};

bool ParseCoordinate(std::string_view text, float& value) {
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size();
}

cResult ParsePoints(std::string_view text, std::vector<glm::vec2>& points) {
    constexpr std::string_view blanks = " \t\r\n";
    for (std::size_t start = text.find_first_not_of(blanks); start != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(blanks, start);
        const std::string_view word = text.substr(start, end - start);
        const std::size_t comma = word.find(',');
        glm::vec2& point = points.emplace_back();
        if (comma == std::string_view::npos || !ParseCoordinate(word.substr(0, comma), point.x) ||
            !ParseCoordinate(word.substr(comma + 1), point.y))
            return cResult::Failure(eResult::InvalidArgument, "--points: point ", points.size(), " is ",
                                    QuoteJson(word), ", and must be x,y with no space");
        start = text.find_first_not_of(blanks, end);
    }
    return {};
}

} // namespace

cResult PrintInfo(const sInfoRequest& request) {
    const bool asJson = request.asJson;
    cProgress progress;
    sReadOptions options = progress.ForReading(request.input);
    options.generateNormals = false;
    sModelData model;
    Facts ofScene;
    bool isScene = false;
    DIHEDRAL_TRY(IsSceneFile(request.input, isScene));
    if (request.animation && !isScene)
        return cResult::Failure(eResult::InvalidArgument, request.input, ": has no animations");
    DIHEDRAL_TRY(isScene ? ReadPosedScene(request, model, ofScene) : ReadModel(request.input, model, options));
    progress.Begin("measuring", model.mesh.indices.size());
    cPolyhedron solid;
    DIHEDRAL_TRY(solid.InitializeFromMesh(model.mesh));

    const auto point = [&](glm::vec3 p) {
        return asJson ? Concat('[', p.x, ", ", p.y, ", ", p.z, ']') : Concat(p.x, ' ', p.y, ' ', p.z);
    };
    const bool listsFaces = model.facesInFile != 0;
    Facts facts{
        {"positions", Concat(listsFaces ? model.positionsInFile : solid.Data().positions.size())},
        {"faces", Concat(listsFaces ? model.facesInFile : solid.FaceCount())},
        {"triangles", Concat(solid.FaceCount())},
        {"min", point(solid.Bounds().min)},
        {"max", point(solid.Bounds().max)},
        {"area", Concat(solid.Area())},
        {"volume", Concat(solid.Volume())},
        {"closed", solid.IsClosed() && solid.IsConsistentlyWound() ? "true" : "false"},
    };
    facts.insert(facts.end(), ofScene.begin(), ofScene.end());
    std::string text;
    for (const auto& [name, value] : facts)
        text +=
            asJson ? Concat(text.empty() ? "{" : ", ", QuoteJson(name), ": ", value) : Concat(name, ": ", value, '\n');
    if (std::printf("%s%s", text.c_str(), asJson ? "}\n" : "") < 0 || std::fflush(stdout) != 0)
        return cResult::Failure(eResult::FileError, "cannot write to standard output");
    return {};
}

cResult Convert(const sConversion& conversion) {
    const std::filesystem::path& input = conversion.input;
    const std::filesystem::path& output = conversion.output;
    eModelFormat from{};
    eModelFormat to{};
    DIHEDRAL_TRY(FindModelFormat(input, from));
    DIHEDRAL_TRY(FindModelFormat(output, to));
    cProgress progress;
    sReadOptions options = progress.ForReading(input);
    std::vector<std::filesystem::path> filesRead;
    bool isScene = false;
    DIHEDRAL_TRY(IsSceneFile(input, isScene));
    if (isScene && to == eModelFormat::Mesh) {
        DIHEDRAL_TRY(ConvertScene(conversion, filesRead));
    } else if (from == eModelFormat::ThreeVn || to == eModelFormat::ThreeVn) {
        // A 3VN file holds nothing that a polyhedron does not, and this way its faces stay whole.
        cPolyhedron polyhedron;
        DIHEDRAL_TRY(ReadPolyhedron(input, polyhedron, options));
        progress.Begin(Concat("writing ", output), polyhedron.Data().corners.size());
        DIHEDRAL_TRY(WritePolyhedron(output, polyhedron));
    } else {
        sModelData model;
        options.materialLibraries = &filesRead;
        DIHEDRAL_TRY(ReadModel(input, model, options));
        progress.Begin(Concat("writing ", output), model.mesh.indices.size());
        if (conversion.copiesTextures) {
            const std::set<std::filesystem::path> textures = TexturesOf(model);
            filesRead.insert(filesRead.end(), textures.begin(), textures.end());
            DIHEDRAL_TRY(CopyTextures(model, std::filesystem::path(output).replace_extension(".textures")));
        }
        DIHEDRAL_TRY(WriteModel(output, model));
    }
    filesRead.push_back(input);
    return conversion.depfile.empty() ? cResult{} : WriteDepfile(conversion.depfile, output, filesRead);
}

std::vector<std::string> ShapeNames() {
    std::vector<std::string> names;
    for (const sNamedShape& shape : namedShapes)
        names.emplace_back(shape.name);
    return names;
}

cResult WriteShape(const std::string& name, const std::filesystem::path& output) {
    for (const sNamedShape& shape : namedShapes)
        if (name == shape.name)
            return WriteModel(output, {.mesh = shape.generate()});
    return cResult::Failure(eResult::InvalidArgument, "no shape is named ", QuoteJson(name));
}

cResult WritePrism(const std::string& points, float height, const std::filesystem::path& output) {
    std::vector<glm::vec2> base;
    DIHEDRAL_TRY(ParsePoints(points, base));
    cPolyhedron prism;
    DIHEDRAL_TRY(MakePrism(base, height, prism));
    return WritePolyhedron(output, prism);
}

} // namespace dihedral::MeshBuilder
