#pragma once

#include <Dihedral/Engine/cResult.h>
#include <Dihedral/Graphics/cMaterial.h>
#include <Dihedral/Graphics/cMesh.h>
#include <Dihedral/Graphics/eDrawTurn.h>
#include <Dihedral/Graphics/iDrawData.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

namespace dihedral::Internal {
cResult RunExtensionCall(std::string_view call, const std::function<cResult()>& work);
cResult RunExtensionCallOnAnyThread(std::string_view call, const std::function<cResult()>& work);
} // namespace dihedral::Internal

/// For code that builds a resource of its own out of the public ones, as cModel does. A game seldom needs it.
namespace dihedral::Extension {

/// Runs `work` as a call of the API named `call`. It fails without running it unless Graphics is initialised and this
/// is its thread, and gives OutOfMemory or DeviceLost where that is the cause of a failure.
template <typename Work>
cResult RunCall(std::string_view call, const Work& work) {
    // A std::function of a reference allocates nothing.
    return Internal::RunExtensionCall(call, std::cref(work));
}
/// The same on any thread, for work that only makes and changes resources. Graphics::CleanUp waits for it.
template <typename Work>
cResult RunCallOnAnyThread(std::string_view call, const Work& work) {
    return Internal::RunExtensionCallOnAnyThread(call, std::cref(work));
}
/// For a call that returns nothing: has Graphics::RenderFrame return the failure, unless the frame has an earlier one.
void ReportFailure(std::string_view call, const cResult& failure);

/// Draws one part of an object with `material`, and leaves what is bound alone.
void DrawPart(const cMaterial& material, const cMesh& mesh, const sDraw& draw, eDrawTurn turn);

/// For a shader that moves its vertices, and so is not culled by its mesh. If the sphere, under `transform`, is outside
/// the view, this counts an object as culled and returns true.
bool Cull(const glm::mat4& transform, const glm::vec4& sphere);
/// Graphics keeps `data` until a frame ends in which nothing else does.
cResult AddDrawData(const std::shared_ptr<iDrawData>& data);

using Files = std::vector<std::filesystem::path>;
/// While hot reload is on and `owner` lives, a change to one of `files` has `reload` called between two frames. That
/// leaves the owner as it was if it fails, and may change the files to watch.
cResult WatchFiles(const std::shared_ptr<void>& owner, const Files& files,
                   const std::function<cResult(Files&)>& reload);

} // namespace dihedral::Extension
