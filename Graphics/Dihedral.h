#pragma once

// Everything that a game usually needs.

#include <Dihedral/Engine/Log.h>
#include <Dihedral/Graphics/GeometryFactory.h>
#include <Dihedral/Graphics/Graphics.h>
#include <Dihedral/Graphics/SceneLights.h>
#include <Dihedral/Graphics/cEnvironment.h>
#include <Dihedral/Graphics/cModel.h>
#include <Dihedral/Graphics/cQuery.h>
#include <Dihedral/Graphics/cReadback.h>
#include <Dihedral/Graphics/cRetainedList.h>
#include <Dihedral/Graphics/cSpriteSheet.h>
#include <Dihedral/Graphics/cSunShadows.h>
#include <Dihedral/Graphics/cText.h>
#include <Dihedral/Platform/cClock.h>
#include <Dihedral/Platform/cGamepads.h>
#include <Dihedral/Shaders/Depth.h>
#include <Dihedral/Shaders/DepthCutOut.h>
#include <Dihedral/Shaders/Glass.h>
#include <Dihedral/Shaders/Lit.h>
#include <Dihedral/Shaders/LitDetailed.h>
#include <Dihedral/Shaders/NeutralToneMap.h>
#include <Dihedral/Shaders/Pbr.h>
#include <Dihedral/Shaders/Skybox.h>
#include <Dihedral/Shaders/Sprite.h>
#include <Dihedral/Shaders/ToneMap.h>
#include <Dihedral/Shaders/Unlit.h>

#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>
