#include "Codecs.h"
#include "Materials.h"

#include "../Geometry/Welding.h"

#include <Dihedral/Engine/Files.h>

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <set>

namespace dihedral {
namespace {

// A name must not end its line, continue it, or start a comment.
std::string SafeObjName(std::string_view name) {
    std::string safe(name);
    for (std::size_t i = 0; i < safe.size(); ++i) {
        const bool isFirst = i == 0;
        const bool isLast = i + 1 == safe.size();
        const bool standsAlone = (isFirst || safe[i - 1] == ' ') && (isLast || safe[i + 1] == ' ');
        if (static_cast<unsigned char>(safe[i]) < ' ' || (safe[i] == ' ' && (isFirst || isLast)) ||
            (safe[i] == '\\' && isLast) || (safe[i] == '#' && standsAlone))
            safe[i] = '_';
    }
    return safe;
}

void AppendObjLists(std::string& text, const std::vector<glm::vec2>& uvs, const std::vector<glm::vec3>& normals) {
    for (const glm::vec2& uv : uvs)
        AppendVectorLine(text, "vt", uv);
    for (const glm::vec3& normal : normals)
        AppendVectorLine(text, "vn", normal);
}

void AppendObjFace(std::string& text, std::span<const sCorner> corners) {
    text += 'f';
    for (const auto& [position, normal, uv] : corners) {
        Append(text += ' ', position + 1);
        if (uv != noIndex)
            Append(text += '/', uv + 1);
        if (normal != noIndex)
            Append(text += uv == noIndex ? "//" : "/", normal + 1);
    }
    text += '\n';
}

// Returns which line each vertex uses.
std::vector<std::uint32_t> AppendObjPositions(std::string& text, const std::vector<sVertex>& vertices) {
    struct sPoint {
        glm::vec3 position;
        glm::vec4 color;
    };
    std::vector<sPoint> points;
    bool hasColor = false;
    bool hasAlpha = false;
    for (const sVertex& vertex : vertices) {
        points.push_back({vertex.position + 0.0f, vertex.color});
        hasColor |= vertex.color != glm::vec4(1);
        hasAlpha |= vertex.color.a != 1;
    }
    std::vector<std::uint32_t> places = Weld(points);
    for (const auto& [position, color] : points) {
        AppendVectorLine(text, "v", position);
        if (!hasColor)
            continue;
        text.back() = ' ';
        const glm::vec4 encoded(glm::convertLinearToSRGB(glm::dvec4(color), 2.4));
        hasAlpha ? AppendVectorLine(text, "", encoded) : AppendVectorLine(text, "", glm::vec3(encoded));
    }
    return places;
}

// The plain default needs no name. All others get one of their own.
std::vector<std::string> NameMaterials(const std::vector<sMaterialData>& materials) {
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const sMaterialData& material : materials) {
        std::string name =
            SafeObjName(material.name.empty() && material != sMaterialData{} ? "material" : material.name);
        while (!taken.insert(name).second)
            name = Concat(name.empty() ? "material" : name, '_', names.size());
        names.push_back(std::move(name));
    }
    return names;
}

void AppendMtlMap(std::string& text, std::string_view keyword, const sTextureMap& map, const std::string& name) {
    text += keyword;
    if (map.scale != glm::vec2(1))
        text += Concat(" -s ", map.scale.x, ' ', map.scale.y, " 1");
    if (map.offset != glm::vec2(0))
        text += Concat(" -o ", map.offset.x, ' ', map.offset.y, " 0");
    if (map.strength != 1)
        text += Concat(" -bm ", map.strength);
    if (map.clamp)
        text += " -clamp on";
    text += Concat(name.starts_with('-') ? " ./" : " ", SafeObjName(name), '\n');
}

std::string FormatMtl(const std::vector<sMaterialData>& materials, const std::vector<std::string>& names,
                      const std::filesystem::path& path) {
    std::string text;
    for (std::size_t i = 0; i < materials.size(); ++i) {
        if (names[i].empty())
            continue;
        const sMaterialData& material = materials[i];
        text += Concat(text.empty() ? "" : "\n", "newmtl ", names[i], '\n');
        for (const auto& [keyword, member] : materialColors)
            AppendVectorLine(text, keyword, material.*member);
        text += Concat("Ns ", material.shininess, "\nd ", material.opacity, '\n');
        for (const auto& [keyword, member] : materialMaps)
            if (const std::string name = NameTextureFrom(path, material.*member); !name.empty())
                AppendMtlMap(text, keyword, material.*member, name);
    }
    return text;
}

/// Writes a statement, such as usemtl, wherever the name that covers the triangles changes.
class cObjStateWriter {
public:
    cObjStateWriter(std::string_view keyword, std::size_t indexCount) : m_keyword(keyword), m_nameOf(indexCount / 3) {}

    void Cover(sSubmesh range, std::string name) {
        std::fill_n(m_nameOf.begin() + range.firstIndex / 3, range.indexCount / 3,
                    static_cast<std::uint32_t>(m_names.size()));
        m_names.push_back(std::move(name));
    }

    void Enter(std::size_t triangle, std::string& text) {
        const std::uint32_t previous = triangle == 0 ? 0 : m_nameOf[triangle - 1];
        const std::string& name = m_names[m_nameOf[triangle]];
        if (m_nameOf[triangle] != previous && name != m_names[previous])
            text += Concat(m_keyword, name.empty() ? "" : " ", name, '\n');
    }

private:
    std::string_view m_keyword;
    std::vector<std::string> m_names{""};
    std::vector<std::uint32_t> m_nameOf;
};

void AppendObjMesh(std::string& text, const sModelData& model, const std::vector<std::string>& materialNames) {
    const auto& [vertices, indices, submeshes] = model.mesh;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    const std::vector<std::uint32_t> positionOf = AppendObjPositions(text, vertices);
    const std::vector<std::uint32_t> normalOf = WeldMember(vertices, &sVertex::normal, normals);
    const std::vector<std::uint32_t> uvOf = WeldMember(vertices, &sVertex::uv, uvs);
    if (uvs.size() == 1 && uvs[0] == glm::vec2(0))
        uvs.clear();
    AppendObjLists(text, uvs, normals);

    cObjStateWriter groups("g", indices.size());
    cObjStateWriter materials("usemtl", indices.size());
    for (const sGroupData& group : model.groups)
        groups.Cover(group.range, SafeObjName(group.name));
    for (std::size_t i = 0; i < materialNames.size(); ++i)
        materials.Cover(submeshes[i], materialNames[i]);
    for (std::size_t triangle = 0; triangle < indices.size() / 3; ++triangle) {
        groups.Enter(triangle, text);
        materials.Enter(triangle, text);
        sCorner corners[3];
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t vertex = indices[3 * triangle + i];
            corners[i] = {positionOf[vertex], normalOf[vertex], uvs.empty() ? noIndex : uvOf[vertex]};
        }
        AppendObjFace(text, corners);
    }
}

} // namespace

std::string FormatObj(const cPolyhedron& polyhedron) {
    std::string text;
    for (const glm::vec3& position : polyhedron.Data().positions)
        AppendVectorLine(text, "v", position);
    AppendObjLists(text, polyhedron.Data().uvs, polyhedron.Data().normals);
    for (std::size_t face = 0; face < polyhedron.FaceCount(); ++face)
        AppendObjFace(text, polyhedron.Face(face));
    return text;
}

cResult WriteObjAndMtl(const std::filesystem::path& path, const sModelData& model) {
    const std::string libraryName = SafeObjName(ToUtf8(path.stem()) + ".mtl");
    const std::filesystem::path library = path.parent_path() / PathFromUtf8(libraryName);
    const std::vector<std::string> materialNames = NameMaterials(model.materials);
    const std::string mtl = FormatMtl(model.materials, materialNames, library);
    std::string obj = mtl.empty() ? "" : Concat("mtllib ", libraryName, '\n');
    AppendObjMesh(obj, model, materialNames);
    if (mtl.empty())
        return WriteWholeFile(path, obj);

    // Two files cannot be replaced at once, so the small one goes first, and is put back if the other fails.
    std::vector<std::byte> oldLibrary;
    const cResult hadLibrary = ReadWholeFile(library, ModelLimits::mtlBytes, oldLibrary);
    if (!hadLibrary && hadLibrary.Code() != eResult::FileNotFound)
        return hadLibrary.Within(path);
    DIHEDRAL_TRY(WriteWholeFile(library, mtl));
    cResult written = WriteWholeFile(path, obj);
    if (std::error_code ignored; !written && !hadLibrary)
        std::filesystem::remove(library, ignored);
    else if (!written)
        DIHEDRAL_TRY(WriteWholeFile(library, oldLibrary).Within(written.Message(), "; and restoring its materials"));
    return written;
}

} // namespace dihedral
