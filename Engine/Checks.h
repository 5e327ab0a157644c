#pragma once

#include <Dihedral/Engine/cResult.h>

/// The misuses that drawing code is checked for. docs/errors.md says when each one fails.
namespace dihedral::Checks {

constexpr sCheck noDevice{"NoDevice", eResult::InvalidState};
constexpr sCheck noWindow{"NoWindow", eResult::InvalidState};
constexpr sCheck wrongThread{"WrongThread", eResult::InvalidState};
constexpr sCheck notInitialized{"NotInitialized", eResult::InvalidState};
constexpr sCheck staleResource{"StaleResource", eResult::InvalidState};
constexpr sCheck nothingBound{"NothingBound", eResult::InvalidState};
constexpr sCheck transform{"Transform", eResult::InvalidArgument};
constexpr sCheck camera{"Camera", eResult::InvalidArgument};
constexpr sCheck time{"Time", eResult::InvalidArgument};
constexpr sCheck vertexLayout{"VertexLayout", eResult::InvalidArgument};
constexpr sCheck vertexData{"VertexData", eResult::InvalidArgument};
constexpr sCheck indexRange{"IndexRange", eResult::InvalidArgument};
constexpr sCheck topology{"Topology", eResult::InvalidArgument};
constexpr sCheck submesh{"Submesh", eResult::InvalidArgument};
constexpr sCheck attributeMismatch{"AttributeMismatch", eResult::InvalidArgument};
constexpr sCheck shaderKind{"ShaderKind", eResult::InvalidArgument};
constexpr sCheck renderState{"RenderState", eResult::InvalidArgument};
constexpr sCheck sampler{"Sampler", eResult::InvalidArgument};
constexpr sCheck constantsMismatch{"ConstantsMismatch", eResult::InvalidArgument};
constexpr sCheck missingConstants{"MissingConstants", eResult::InvalidState};
constexpr sCheck unknownName{"UnknownName", eResult::InvalidArgument};
constexpr sCheck resourceMismatch{"ResourceMismatch", eResult::InvalidArgument};
constexpr sCheck unboundResource{"UnboundResource", eResult::InvalidState};
constexpr sCheck targetInUse{"TargetInUse", eResult::InvalidState};
constexpr sCheck writeHazard{"WriteHazard", eResult::InvalidArgument};
constexpr sCheck outputMismatch{"OutputMismatch", eResult::InvalidArgument};
constexpr sCheck attachment{"Attachment", eResult::InvalidArgument};
constexpr sCheck formatSupport{"FormatSupport", eResult::Unsupported};
constexpr sCheck textureRange{"TextureRange", eResult::InvalidArgument};
constexpr sCheck bufferRange{"BufferRange", eResult::InvalidArgument};
constexpr sCheck readbackOutput{"ReadbackOutput", eResult::InvalidArgument};
constexpr sCheck noFrame{"NoFrame", eResult::InvalidState};
constexpr sCheck clearValue{"ClearValue", eResult::InvalidArgument};
constexpr sCheck rectangle{"Rectangle", eResult::InvalidArgument};
constexpr sCheck textStyle{"TextStyle", eResult::InvalidArgument};
constexpr sCheck unbalanced{"Unbalanced", eResult::InvalidState};
constexpr sCheck retainedObject{"RetainedObject", eResult::InvalidArgument};
constexpr sCheck wrongApi{"WrongApi", eResult::InvalidState};
constexpr sCheck nativeObject{"NativeObject", eResult::InvalidArgument};
constexpr sCheck limit{"Limit", eResult::LimitExceeded};

} // namespace dihedral::Checks
