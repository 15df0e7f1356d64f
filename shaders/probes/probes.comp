#version 460
#include "probes_main.glsl"
