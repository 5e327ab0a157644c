#pragma once

#include <Dihedral/Engine/cResult.h>

namespace dihedral {

// Has this thread call `function` as it ends, unless the program ends with it. A thread has one such function.
cResult CallAtThreadEnd(void (*function)());
void CancelCallAtThreadEnd();

} // namespace dihedral
