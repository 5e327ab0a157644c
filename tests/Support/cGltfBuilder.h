#pragma once

#include <Dihedral/Engine/Text.h>

#include <cstring>
#include <type_traits>
#include <vector>

namespace dihedral::tests {

/// Writes small glTF files. Each Add makes a buffer view and an accessor, both with the next index.
class cGltfBuilder {
public:
    /// `members` are further ones for the accessor, each after a comma.
    template <typename Number = float>
    cGltfBuilder& Add(std::string_view type, const std::vector<std::type_identity_t<Number>>& numbers,
                      std::string_view members = {}) {
        const int componentType = std::is_same_v<Number, float> ? 5126
                                  : sizeof(Number) == 4         ? 5125
                                                        : 5118 + 2 * int{sizeof(Number)} + std::is_unsigned_v<Number>;
        const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
        AddAccessor(Concat(R"("bufferView":)", m_viewCount, R"(,"componentType":)", componentType, R"(,"type":")", type,
                           R"(","count":)", numbers.size() / width, members));
        return AddView({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
    }
    cGltfBuilder& AddAccessor(std::string_view members) {
        m_accessors += Concat(m_accessors.empty() ? "{" : ",{", members, '}');
        return *this;
    }
    cGltfBuilder& AddView(std::string_view bytes, std::string_view members = {}) {
        m_views += Concat(m_viewCount++ == 0 ? "" : ",", R"({"buffer":0,"byteOffset":)", m_buffer.size(),
                          R"(,"byteLength":)", bytes.size(), members, '}');
        m_buffer += bytes;
        m_buffer.resize((m_buffer.size() + 3) / 4 * 4);
        return *this;
    }

    const std::string& Buffer() const { return m_buffer; }
    /// `members` are those of the root, but for the asset, buffers, views and accessors.
    std::string Json(std::string_view members, std::string_view uri = {}) const {
        return Concat(R"({"asset":{"version":"2.0"},"buffers":[{"byteLength":)", m_buffer.size(),
                      uri.empty() ? "" : Concat(R"(,"uri":")", uri, '"'), R"(}],"bufferViews":[)", m_views,
                      R"(],"accessors":[)", m_accessors, "],", members, '}');
    }
    std::string Glb(std::string_view members) const {
        std::string json = Json(members);
        json.resize((json.size() + 3) / 4 * 4, ' ');
        return Concat("glTF", Word(2), Word(28 + json.size() + m_buffer.size()), Word(json.size()), "JSON", json,
                      Word(m_buffer.size()), "BIN", '\0', m_buffer);
    }

private:
    static std::string Word(std::size_t value) { return {reinterpret_cast<const char*>(&value), 4}; }

    std::string m_buffer;
    std::string m_views;
    std::string m_accessors;
    int m_viewCount = 0;
};

/// Accessor 0 is a triangle with its right angle at the origin, 4 along x and 3 along y.
inline cGltfBuilder GltfTriangle() {
    return cGltfBuilder().Add("VEC3", {0, 0, 0, 4, 0, 0, 0, 3, 0});
}

/// That triangle, whose first corner follows "Hip", whose second follows "Knee" at (2, 0, 0), and whose third has five
/// joints, half of it the knee. A morph target lifts the first corner by 1. The clip "Bend" turns the knee a quarter
/// about z in two seconds, and applies the target.
inline std::string GltfLeg() {
    return GltfTriangle()
        .Add<std::uint8_t>("VEC4", {0, 9, 9, 9, 1, 0, 0, 0, 0, 0, 0, 0})
        .Add("VEC4", {1, 0, 0, 0, 2, 0, 0, 0, 0.125f, 0.125f, 0.125f, 0.125f})
        .Add<std::uint16_t>("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0})
        .Add("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 0.5f, 0, 0, 0})
        .Add("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -2, 0, 0, 1})
        .Add("VEC3", {0, 0, 1, 0, 0, 0, 0, 0, 0})
        .Add("SCALAR", {0, 2})
        .Add("VEC4", {0, 0, 0, 1, 0, 0, 0.70710678f, 0.70710678f})
        .Add("SCALAR", {0, 1})
        .Glb(
            R"("nodes":[{"name":"Knee","translation":[2,0,0]},{"name":"Hip","children":[0]},)"
            R"({"name":"Leg","mesh":0,"skin":0,"translation":[50,0,0]}],"scenes":[{"nodes":[1,2]}],)"
            R"("skins":[{"joints":[1,0],"inverseBindMatrices":5}],"meshes":[{"primitives":[{"attributes":)"
            R"({"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"JOINTS_1":3,"WEIGHTS_1":4},"targets":[{"POSITION":6}]}]}],)"
            R"("animations":[{"name":"Bend","samplers":[{"input":7,"output":8},{"input":7,"output":9}],"channels":[)"
            R"({"sampler":0,"target":{"node":0,"path":"rotation"}},{"sampler":1,"target":{"node":2,"path":"weights"}}]}])");
}

} // namespace dihedral::tests
