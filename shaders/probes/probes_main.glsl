// An entry point for a shader that does not include the probes. Linking replaces wg_shader by the shader's own.
#include "toy_probes.glsl"

void wg_shader() {}

void main() {
    wg_begin();
    wg_shader();
    wg_end();
}
