#pragma once

#include "Turns.h"

namespace dihedral::Benchmark {

/// Times ReadScene. For glTF, `tinygltf` is the baseline, if this build has it, and for a .mesh, `file` is reading its
/// bytes. `joint` is sampling and composing a pose, over every clip, for each joint; a file without skins counts its
/// nodes. If `load` is given, `model` is its time.
cResult TimeSceneLoading(const std::filesystem::path& path, const std::function<cResult()>& load,
                         std::vector<sTiming>& timings);

} // namespace dihedral::Benchmark
