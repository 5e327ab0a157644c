// What MoveStars writes and DrawStars reads.
#pragma once

struct Star {
    vec3 position;
    float radius;
    vec3 color;
    float unused;
};
