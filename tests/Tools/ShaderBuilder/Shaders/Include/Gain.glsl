uniform Material {
    float gain;
};
#pragma default gain GAIN
