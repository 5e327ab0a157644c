#pragma once

#include <functional>

namespace dihedral::tests {

/// Uploads, draws, dispatches, copies, counts and reads back, and checks each result. It needs no window. `between`
/// runs after each step, in passes too.
void CheckEveryKindOfWork(const std::function<void()>& between);

} // namespace dihedral::tests
