#pragma once

#include "../../Engine/Formats/Codecs.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dihedral::fuzz {

/// Each of these reads a file, and aborts unless the outcome keeps the reader's promises. They return whether the
/// file was accepted.
bool CheckObj(std::string_view file);
bool CheckMtl(std::string_view file);
bool CheckThreeVn(std::string_view file);
bool CheckMesh(std::string_view file);
bool CheckGltf(std::string_view file);
bool CheckSceneMesh(std::string_view file);
bool CheckDds(std::string_view file);
bool CheckShader(std::string_view file);

/// These mend the signature, size or checksum that a mutation broke, without which the rest is never read.
void SealMesh(std::span<char> file);
void SealGlb(std::span<char> file);
void SealDds(std::span<char> file);
void SealShader(std::span<char> file);

/// Valid files to start from.
std::vector<std::string> ObjSamples();
std::vector<std::string> MtlSamples();
std::vector<std::string> ThreeVnSamples();
std::vector<std::string> MeshSamples();
std::vector<std::string> GltfSamples();
std::vector<std::string> SceneMeshSamples();
std::vector<std::string> DdsSamples();
std::vector<std::string> ShaderSamples();

sObjAndMtl SavedAsObj(const sModelData& model);

void Require(bool isKept, std::string_view promise);
void Require(const cResult& result, std::string_view promise);

/// A refusal blames the file, and its message starts with `start`, says more, and is safe to print.
void CheckRefusal(const cResult& result, std::string_view start);

} // namespace dihedral::fuzz
