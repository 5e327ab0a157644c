#pragma once

#include <cstdint>

namespace dihedral {

/// Names an object of one cRetainedList. Other lists refuse it, and so does its own once the object is gone.
enum class eRetainedObject : std::uint64_t { None = 0 };

} // namespace dihedral
