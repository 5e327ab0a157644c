// The shadow of a scene's primitive. With CUT_OUT it has the holes that Pbr would cut.
#include <Dihedral/Standard.glsl>
#include "SceneVertex.glsl"
#ifndef MOVING
#pragma bounded
#endif

#ifdef CUT_OUT
uniform Material {
    vec4 axes;
    vec3 shift;
    float alpha;
    float alphaCutoff;
} material;
uniform sampler2D baseColorMap;
#pragma default baseColorMap white
#endif

#pragma stage vertex
in vec3 inPosition;
#ifdef CUT_OUT
in vec4 inColor;
in vec2 inUv;
in vec2 inUv1;
out vec3 uvAndAlpha;
#endif

void main() {
    vec3 place = inPosition, facing = vec3(0.0), along = vec3(0.0);
    Move(place, facing, along);
    gl_Position = viewProjection * vec4(ObjectPosition(place), 1.0);
#ifdef CUT_OUT
    uvAndAlpha = vec3(MapUv(vec4(inUv, inUv1), material.axes, material.shift), inColor.a * material.alpha);
#endif
}

#pragma stage fragment
#ifdef CUT_OUT
in vec3 uvAndAlpha;
#endif

void main() {
#ifdef CUT_OUT
    if (uvAndAlpha.z * texture(baseColorMap, uvAndAlpha.xy).a < material.alphaCutoff)
        discard;
#endif
}
