#pragma once

#include <array>

namespace wg {

constexpr std::array model_extensions{".obj", ".gltf", ".glb", ".ply", ".stl", ".fbx"};

}  // namespace wg
