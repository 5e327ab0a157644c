#pragma once

#include "ObjReading.h"

namespace dihedral {

template <typename T>
struct sMaterialField {
    std::string_view keyword;
    T sMaterialData::*member;
};

/// Version 1 of the .mesh format stores these in this order.
inline constexpr sMaterialField<glm::vec3> materialColors[] = {{"Ka", &sMaterialData::ambient},
                                                               {"Kd", &sMaterialData::diffuse},
                                                               {"Ks", &sMaterialData::specular},
                                                               {"Ke", &sMaterialData::emissive}};
inline constexpr sMaterialField<sTextureMap> materialMaps[] = {
    {"map_Ka", &sMaterialData::ambientMap},   {"map_Kd", &sMaterialData::diffuseMap},
    {"map_Ks", &sMaterialData::specularMap},  {"map_Ke", &sMaterialData::emissiveMap},
    {"map_Ns", &sMaterialData::shininessMap}, {"map_d", &sMaterialData::opacityMap},
    {"norm", &sMaterialData::normalMap},      {"map_Bump", &sMaterialData::bumpMap}};

/// The library that will be saved at `path`, of the materials that have one of `names`.
std::string FormatMtl(const std::vector<sMaterialData>& materials, const std::vector<std::string>& names,
                      const std::filesystem::path& path);

/// Fills in an OBJ's named materials from its libraries.
cResult ReadObjMaterials(const iArchive* archive, const std::filesystem::path& obj, const sObjContents& contents,
                         std::vector<sMaterialData>& materials, std::vector<std::filesystem::path>& libraries);

/// Sets the path of each map that `owner`, an MTL or .mesh file, names.
void FindTextures(const iArchive* archive, const std::filesystem::path& owner, sMaterialData& material);

/// How a file that is about to be written at `owner` should name a map.
std::string NameTextureFrom(const std::filesystem::path& owner, const sTextureMap& map);

} // namespace dihedral
