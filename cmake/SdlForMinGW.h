// Stands in for SDL_config.h: an SDL that has windows and events, and nothing else.
#pragma once

// NOLINTBEGIN(bugprone-reserved-identifier): SDL chooses the names.
#define SDL_config_h_
#define SDL_dynapi_h_
// NOLINTEND(bugprone-reserved-identifier)
#define SDL_DYNAMIC_API 0
#define DECLSPEC

#include "SDL_platform.h"

#define HAVE_LIBC 1
#define STDC_HEADERS 1
#define HAVE_CTYPE_H 1
#define HAVE_MATH_H 1
#define HAVE_STDINT_H 1
#define HAVE_STDIO_H 1
#define HAVE_STRING_H 1
#define HAVE_MALLOC 1
#define HAVE_GCC_ATOMICS 1

#define SDL_AUDIO_DISABLED 1
#define SDL_HAPTIC_DISABLED 1
#define SDL_HIDAPI_DISABLED 1
#define SDL_JOYSTICK_DISABLED 1
#define SDL_POWER_DISABLED 1
#define SDL_RENDER_DISABLED 1
#define SDL_SENSOR_DISABLED 1
#define SDL_DISABLE_WINDOWS_IME 1
#define SDL_DISABLE_IMMINTRIN_H 1
#define SDL_LEAN_AND_MEAN 1

#define SDL_LOADSO_WINDOWS 1
#define SDL_THREAD_GENERIC_COND_SUFFIX 1
#define SDL_THREAD_WINDOWS 1
#define SDL_TIMER_WINDOWS 1
#define SDL_VIDEO_DRIVER_WINDOWS 1
