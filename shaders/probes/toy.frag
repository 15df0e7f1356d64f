#version 460
// Goes around a user's GLSL, which has already been preprocessed. app/backends/vulkan/user_shader/translation.cpp
// sets the WG_ macros, and removes the line of each input that the user declares.
uniform vec3 iResolution;
uniform float iTime;
uniform float iGlobalTime;
uniform int iFrame;
uniform vec4 iMouse;
uniform vec4 iDate;
uniform vec3 iChannelResolution[4];
uniform float iChannelTime[4];
const float iFrameRate = 60.0;
const float iTimeDelta = 1.0 / 60.0;
const float iSampleRate = 44100.0;
uniform sampler2D iChannel0;
uniform sampler2D iChannel1;
uniform sampler2D iChannel2;
uniform sampler2D iChannel3;

// These were built into older versions of GLSL.
#ifdef WG_gl_FragColor
layout(location = 0) out vec4 wg_frag_color;
#define gl_FragColor wg_frag_color
#endif
#ifdef WG_gl_FragData
layout(location = 0) out vec4 wg_frag_data[1];
#define gl_FragData wg_frag_data
#endif
#ifdef WG_gl_TexCoord
in vec4 wg_tex_coord[1];
#define gl_TexCoord wg_tex_coord
#endif

#include "yours.glsl"

#ifndef WG_OWN_MAIN
#ifndef WG_ENTRY
#define WG_ENTRY mainImage
#endif
layout(location = 0) out vec4 wg_color;

void main() {
    vec4 wg_result;
    WG_ENTRY(wg_result, gl_FragCoord.xy);
    wg_color = wg_result;
}
#endif
