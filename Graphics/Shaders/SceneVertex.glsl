// The vertices of a scene. With MOVING they are morphed and skinned, from what sVertexMotion describes.
#pragma once

// Where a map is read. `shift.z` chooses between the two sets of coordinates.
vec2 MapUv(vec4 uvs, vec4 axes, vec3 shift) {
    vec2 uv = shift.z > 0.5 ? uvs.zw : uvs.xy;
    return axes.xy * uv.x + axes.zw * uv.y + shift.xy;
}

#if defined(MOVING) && defined(DIHEDRAL_VERTEX)

// This frame's joints, as three rows each, and its morph weights, each in an x.
readonly buffer ModelPoses {
    vec4 poses[];
};
readonly buffer ModelDeformations {
    vec4 deformations[];
};

uniform Object {
    int firstJoint; // below 0 without a skin
    int firstWeight;
    int firstDeformation;
} object;

in uvec4 inJoints;
in vec4 inWeights;
in uint inFirstDeformation;
in uvec2 inDeformationCounts; // of further joints, and of morphs

void AddJoint(int joint, float weight, inout vec4 x, inout vec4 y, inout vec4 z) {
    int row = object.firstJoint + 3 * joint;
    x += poses[row] * weight;
    y += poses[row + 1] * weight;
    z += poses[row + 2] * weight;
}

void Move(inout vec3 position, inout vec3 normal, inout vec3 tangent) {
    int firstJoint = object.firstDeformation + int(inFirstDeformation);
    int firstMorph = firstJoint + int(inDeformationCounts.x);
    // A software rasteriser jumps over a branch that no vertex takes, but runs a loop's body at least once.
    if (inDeformationCounts.y > 0u) {
        for (int i = firstMorph; i < firstMorph + 3 * int(inDeformationCounts.y); i += 3) {
            vec4 shift = deformations[i];
            float weight = poses[object.firstWeight + int(shift.w)].x;
            position += shift.xyz * weight;
            normal += deformations[i + 1].xyz * weight;
            tangent += deformations[i + 2].xyz * weight;
        }
    }
    if (object.firstJoint >= 0) {
        vec4 x = vec4(0.0), y = vec4(0.0), z = vec4(0.0);
        AddJoint(int(inJoints.x), inWeights.x, x, y, z);
        if (inWeights.x < 1.0) {
            AddJoint(int(inJoints.y), inWeights.y, x, y, z);
            AddJoint(int(inJoints.z), inWeights.z, x, y, z);
            AddJoint(int(inJoints.w), inWeights.w, x, y, z);
        }
        if (firstMorph > firstJoint) {
            for (int i = firstJoint; i < firstMorph; ++i)
                AddJoint(int(deformations[i].x), deformations[i].y, x, y, z);
        }
        vec4 point = vec4(position, 1.0);
        position = vec3(dot(x, point), dot(y, point), dot(z, point));
        tangent = vec3(dot(x.xyz, tangent), dot(y.xyz, tangent), dot(z.xyz, tangent));
        // By the cofactors, which is right under uneven scale too.
        vec3 across = cross(y.xyz, z.xyz);
        normal = vec3(dot(across, normal), dot(cross(z.xyz, x.xyz), normal), dot(cross(x.xyz, y.xyz), normal));
        normal *= dot(x.xyz, across) < 0.0 ? -1.0 : 1.0;
    }
}

#else

void Move(inout vec3 position, inout vec3 normal, inout vec3 tangent) {}

#endif
