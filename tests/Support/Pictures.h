#pragma once

#include <Dihedral/Engine/Images/sImage.h>

#include <functional>
#include <limits>

namespace dihedral::tests {

constexpr glm::vec4 nothing{0, 0, 0, 0}, black{0, 0, 0, 1}, white{1, 1, 1, 1}, red{1, 0, 0, 1}, green{0, 1, 0, 1},
    blue{0, 0, 1, 1}, yellow{1, 1, 0, 1};
/// For a pixel that the specifications leave open, such as one on a slanted edge.
constexpr glm::vec4 anyColor{std::numeric_limits<float>::infinity()};

/// One 8-bit step either side of the rounded value. OpenGL may round to either neighbour, and Direct3D allows 0.6.
constexpr float oneStep = 1.5f / 255;
/// For values that every format holds exactly.
constexpr float exactly = 1e-6f;

/// The linear colour that a pixel should have. The origin is the top left.
using Painter = std::function<glm::vec4(int x, int y)>;

Painter Plain(const glm::vec4& color);
/// `color` becomes what an sRGB format stores, and back. Alpha stays linear.
glm::vec4 EncodeSrgb(glm::vec4 color);
glm::vec4 DecodeSrgb(glm::vec4 color);

/// Compares the channels that the image has, as stored: for an sRGB image the expected colour is encoded first. A
/// failure writes the expected and actual pictures and a heat map under PictureFailures/, and names the files.
void CheckPicture(const sImage& actual, const Painter& expected, float tolerance = oneStep);
/// The same comparison, without failing the test.
bool IsPicture(const sImage& actual, const Painter& expected, float tolerance = oneStep);
void CheckSamePicture(const sImage& actual, const sImage& expected, float tolerance = exactly);

} // namespace dihedral::tests
