#pragma once

#include <Dihedral/Engine/cResult.h>

#include <functional>
#include <vector>

namespace dihedral::Benchmark {

struct sTiming {
    const char* name;
    double seconds; ///< The median of several runs, which take turns with those of the others.
};

/// Times ReadScene. For glTF, `tinygltf` is the baseline, if this build has it, and for a .mesh, `file` is reading its
/// bytes. `joint` is sampling and composing a pose, over every clip, for each joint; a file without skins counts its
/// nodes. If `load` is given, `model` is its time.
cResult TimeSceneLoading(const std::filesystem::path& path, const std::function<cResult()>& load,
                         std::vector<sTiming>& timings);

} // namespace dihedral::Benchmark
