#pragma once

#include "BaselineChoice.h"
#include "iContender.h"
#include "sSortedScene.h"

#include <memory>
#include <string>

namespace dihedral::Benchmark {

/// Draws straight on the API. Sorting, packing and conversion are done before any timing.
class iBaseline : public iResourceContender {
public:
    /// Copies the scene's placements to mapped GPU memory, and adds the time that the copy alone took.
    virtual cResult CopyPlacements(double& seconds) = 0;
    /// Of the last frame.
    virtual std::size_t DrawCalls() const = 0;
};

/// A baseline suits itself to a software rasteriser if Graphics is initialised on one.
cResult CreateBaseline(eApi api, const sSortedScene& sorted, std::unique_ptr<iBaseline>& baseline);
cResult CreateDirect3DBaseline(const sSortedScene& sorted, std::unique_ptr<iBaseline>& baseline);
cResult CreateOpenGLBaseline(const sSortedScene& sorted, std::unique_ptr<iBaseline>& baseline);

/// How many frames a baseline may record before the GPU has finished the first.
constexpr std::size_t framesInFlight = 3;

/// The source for one material's program. VERTEX selects the GLSL stage; the HLSL has VertexMain and PixelMain.
std::string BaselineShader(eApi api, eBaseline kind, const sRecipe& recipe, std::uint32_t material);

} // namespace dihedral::Benchmark
