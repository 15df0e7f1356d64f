#pragma once

#include <map>

#include "requests/user_code.h"

// The inputs and results of profiling a user's shader.
namespace wg {

// In a request's sources, the file that was opened is user_shader_file. The user's other files begin with
// this.
constexpr const char* user_shader_folder = "yours/";
constexpr int shader_channels = 4;
constexpr int shader_frame_rate = 60;

// An image or a volume as it is stored, which is much smaller than its texels.
struct MediaFile {
    std::string name;
    std::vector<uint8_t> bytes;
};

// What a texture holds: a pass's output, or files, or black, or else noise.
struct ShaderChannel {
    enum class Kind { automatic, flat, cube, volume };
    enum class Filter { nearest, linear, mipmap };

    Kind kind = Kind::automatic;
    std::optional<int> pass;       // the frame before, unless that pass runs earlier than the reader
    std::vector<MediaFile> files;  // one, or the six faces of a cube map
    std::optional<Extent> black;
    Filter filter = Filter::linear;
    bool repeats = true;
    bool flips = true;  // a file's bottom row comes first, as OpenGL programs expect
    bool is_srgb = false;
};

struct ShaderPass {
    std::string name;
    std::vector<std::string> files;  // compiled in this order, as one text
    std::vector<ShaderChannel> channels;
};

enum class ShaderLanguage { glsl, glsl_compute, hlsl };

struct ShaderInputs {
    float seconds = 0;
    std::optional<Pixel> mouse;  // from the top left
    int line = 0;                // the line for the heatmap; 0 for the whole shader, with its image and time
    int loop_budget = 0;         // the iteration limit per pixel, for all loops together
    std::string file = user_shader_file;  // of `line`
    std::optional<int> pass;              // the pass to report; by default, all together
    std::vector<ShaderPass> passes;       // in order; the last draws the image
    ShaderLanguage language = ShaderLanguage::glsl;
    std::string entry;  // empty for the usual one
    std::map<std::string, std::vector<double>> uniforms;
};

// A uniform that the shader reads, and that Warpglass has no value of its own for.
struct ShaderUniform {
    enum class Kind { real, whole, truth };

    std::string name;
    Kind kind = Kind::real;
    std::vector<double> values;  // as it ran
    bool is_unset = false;       // neither the source nor a setting gives it a value
};

// A texture that a pass reads.
struct ShaderTexture {
    int pass = 0;
    std::string name;
    int channel = 0;  // shader_channels or more if no channel is left for it
    ShaderChannel::Kind kind = ShaderChannel::Kind::flat;
    bool is_guess = false;  // the code would compile with a cube map or a volume
};

struct PassCounts {
    uint32_t warps = 0;
    uint32_t divergent_warps = 0;
    LaneUse lanes;
};

// The counts cover the passes that were asked for.
struct ShaderProfile {
    static constexpr uint32_t not_run = 255;

    uint32_t warp_widths = 0;  // the bitwise OR of all widths seen; each is a power of two
    uint32_t warps = 0;
    uint32_t divergent_warps = 0;
    LaneUse lanes;
    std::vector<ShaderLine> lines;
    Grid<uint32_t> percent;       // the lane efficiency of each pixel's warp
    uint32_t changed_pixels = 0;  // pixels that differ between the instrumented and plain shaders
    // These cover every pass.
    std::vector<PassCounts> passes;
    std::vector<ShaderUniform> uniforms;
    std::vector<ShaderTexture> textures;
    std::vector<std::string> notes;  // what was guessed, replaced or left out
    bool has_feedback = false;       // a pass reads the frame before
    bool is_compute = false;
};

}  // namespace wg
