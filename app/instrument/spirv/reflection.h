#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/image.h"

// Reads from a user's compiled shader what has to be bound to run it.
namespace wg {

enum class NumberKind { real, whole, natural };

// A scalar, a vector, a matrix or an array of these, in a block of uniforms.
struct UniformMember {
    std::string name;  // as in "lights[2].colour"
    NumberKind kind = NumberKind::real;
    std::vector<uint32_t> offsets;  // of each number, in bytes
    bool is_truth = false;          // the code only asks whether it is zero
};

struct ShaderResource {
    enum class Kind { uniforms, push_constants, buffer, texture, image_alone, sampler, storage_image };
    enum class Shape { flat, layers, cube, volume };

    Kind kind = Kind::uniforms;
    std::string name;
    uint32_t count = 1;  // of an array of these
    // For a block.
    uint64_t bytes = 0;
    uint32_t element_bytes = 0;          // of an array of no fixed length at its end
    std::vector<UniformMember> members;  // the uniforms that the code reads
    // For an image.
    Shape shape = Shape::flat;
    NumberKind numbers = NumberKind::real;
    uint32_t format = 0;  // a spv::ImageFormat
    bool is_read_only = false;
};

// One location of a fragment shader's inputs.
struct Varying {
    std::string name;
    uint32_t location = 0;
    NumberKind kind = NumberKind::real;
    uint32_t components = 1;
};

struct ShaderInterface {
    std::string entry;
    std::vector<std::string> files;         // that its line numbers refer to
    std::vector<ShaderResource> resources;  // those that the code uses, in the order of their bindings
    std::vector<Varying> varyings;
    std::vector<std::string> other_outputs;  // beyond location 0
    std::optional<Shape3> workgroup;         // for a compute shader
    uint64_t shared_bytes = 0;
    bool has_loops = false;
    bool has_atomics = false;  // or coherent or volatile memory
};

// Turns specialisation constants into their default values.
std::vector<uint32_t> with_default_constants(const std::vector<uint32_t>& code);

// `code` must have no specialisation constants. Throws InputError if the shader needs something that
// Warpglass cannot bind or has not enabled.
ShaderInterface interface_of(const std::vector<uint32_t>& code);

constexpr uint32_t user_descriptor_set = 1;

// Gives each of `resources` its index as its binding, in user_descriptor_set.
std::vector<uint32_t> with_bindings(std::vector<uint32_t> code, const std::vector<ShaderResource>& resources);

// Clamps every index to its array or buffer, as WebGL does. A GPU may fault on one that is out of range.
std::vector<uint32_t> with_clamped_indices(const std::vector<uint32_t>& code);

// The values that uniforms are declared with. `code` must be compiled for OpenGL, as Vulkan has no such
// thing.
std::map<std::string, std::vector<double>> initial_values(const std::vector<uint32_t>& code);

}  // namespace wg
