#pragma once

#include <Dihedral/Engine/cResult.h>

#include <cstdint>

namespace dihedral::Benchmark {

/// The process's resident memory, the drivers' too.
cResult ReadProcessBytes(std::uint64_t& bytes);

} // namespace dihedral::Benchmark
