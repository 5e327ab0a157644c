#pragma once

#include <cstdint>

namespace dihedral {

/// Names an object of one cRetainedList. It stays invalid once the object is removed.
enum class eRetainedObject : std::uint64_t { None = 0 };

} // namespace dihedral
