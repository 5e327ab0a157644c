#pragma once

#include "../Backend/Adapters.h"

namespace dihedral::Internal::OpenGL {

// Its handle is that of a cGlContext::sGpu.
using Adapter = sNativeAdapter<void*>;

// The adapter of that name, or else the fastest. Where there is nothing to choose between, `adapter` stays empty, which
// leaves it to the system and spares the time of looking.
cResult ChooseAdapter(std::string_view name, Adapter& adapter);

} // namespace dihedral::Internal::OpenGL
