// One light's share of the picture, drawn on the back of the sphere that it reaches to.
#include "Court.glsl"
#pragma bounded

#pragma stage vertex
in vec3 inPosition;
flat out vec4 lamp; // its place and its range
flat out vec3 color;

void main() {
    // The sphere's flat faces lie within its radius.
    lamp = vec4(ObjectPosition(vec3(0.0)), 0.9 * length(ObjectDirection(vec3(1.0, 0.0, 0.0))));
    color = ObjectColor().rgb;
    gl_Position = viewProjection * vec4(ObjectPosition(inPosition), 1.0);
}

#pragma stage fragment
flat in vec4 lamp;
flat in vec3 color;
uniform sampler2D colorMap;
uniform sampler2D normalMap;
out vec4 outColor;

void main() {
    vec2 place = ScreenPlace();
    vec3 position = WorldAt(place);
    vec3 normal = textureLod(normalMap, place, 0.0).xyz;
    vec4 surface = textureLod(colorMap, place, 0.0);
    vec3 toLamp = (lamp.xyz - position) / lamp.w;
    float fade = max(1.0 - dot(toLamp, toLamp), 0.0);
    vec3 direction = SafeNormalize(toLamp);
    float highlight = pow(max(dot(normal, SafeNormalize(direction + ToViewer(position))), 0.0), 40.0);
    float facing = max(dot(normal, direction), 0.0);
    outColor = vec4(color * (surface.rgb + surface.a * highlight) * facing * fade * fade * fade, 1.0);
}
