#include "lessons/shared/matmul_kernels.h"

#include <fmt/format.h>

#include "lessons/shared/cuda_lesson.h"
#include "lessons/shared/cuda_requests.h"

namespace wg {
namespace {

// The operation is on buffers 0, 1 and 2. Each element that it loads is used for all of a `reuse` of c.
KernelRequest checked_product(std::string name, Operation operation, int n, Extent reuse, bool is_half) {
    enum Buffer { a, b, c, error, exact_a, exact_b };
    constexpr int other_seed = 1 << 28;
    const int64_t area = int64_t{n} * n;
    const int64_t loads = area * n / reuse.width + area * n / reuse.height;
    const BufferSpec input = words(is_half ? area / 2 : area);
    KernelRequest request{
        .buffers = {input, input, words(area), {sizeof(float), 0, true}},
        .prepare = {random_floats(a, area, 0, is_half), random_floats(b, area, other_seed, is_half)},
        .operation = std::move(operation),
        .check = Launch{"product_check",
                        {},
                        {n / 32, n / 8},
                        {32, 8},
                        {is_half ? exact_a : a, is_half ? exact_b : b, c, error},
                        {n, is_half ? 5000 : 100}},
        .sizes = {{"flop", 2 * area * n}, {"bytes", loads * (is_half ? 2 : 4) + area * 4}}};
    if (is_half) {
        request.buffers.insert(request.buffers.end(), 2, words(area));
        request.prepare.insert(request.prepare.end(),
                               {random_floats(exact_a, area), random_floats(exact_b, area, other_seed)});
    }
    return cuda_request(std::move(name), std::move(request));
}

Defines number_defines(std::initializer_list<std::pair<const char*, int>> numbers) {
    Defines defines;
    for (const auto& [name, number] : numbers) defines[name] = std::to_string(number);
    return defines;
}

}  // namespace

const char* name_of(Matmul method) {
    return std::array{"naive", "coalesced", "tiled", "registers", "pipelined", "tensor", "hopper"}.at(
        static_cast<size_t>(method));
}

std::string why_not(Matmul method, const DeviceInfo& device) {
    if (method < Matmul::pipelined) return "";
    if (method != Matmul::hopper) return why_not_ampere(device);
    if (architecture_of(device) == hopper_architecture) return "";
    return fmt::format("This kernel uses wgmma, which only sm_90 has, and {} is sm_{}.",
                       short_device_name(device.provenance.device), device.architecture);
}

Extent tile_of(Matmul method, const MatmulShape& shape) {
    if (has_thread_per_element(method)) return {shape.tile, shape.tile};
    if (method == Matmul::tensor) return {shape.tensor_tile, shape.tensor_tile};
    if (method == Matmul::hopper) return {256, 128};
    return {shape.side * shape.columns, shape.side * shape.rows};
}

Launch matmul_launch(Matmul method, int n, const MatmulShape& shape) {
    Launch launch{.kernel = fmt::format("matmul_{}", name_of(method)),
                  .grid = grid_for({n, n}, tile_of(method, shape)),
                  .buffers = {0, 1, 2},
                  .numbers = {n}};
    if (has_thread_per_element(method)) {
        launch.defines = number_defines({{"TILE", shape.tile}});
        launch.block = {shape.tile, shape.tile};
    } else if (method == Matmul::tensor) {
        const int tile = shape.tensor_tile;
        const int depth = shape.tensor_depth;
        launch.defines = number_defines(
            {{"TILE", tile}, {"DEPTH", depth}, {"DOWN", shape.warps.height}, {"ACROSS", shape.warps.width}});
        launch.block = {32, static_cast<int>(shape.warps.area())};
        launch.shared_bytes = 2 * 2 * (tile * (depth + 8) + depth * (tile + 8));  // two Tiles
    } else if (method == Matmul::hopper) {
        launch.grid =
            blocks(std::clamp<int64_t>(shape.sm_count, 1, static_cast<int64_t>(launch.grid.area())));
        launch.block = {2 * 128 + 32, 1};  // two warpgroups, and the producer's warp
        launch.shared_bytes = 225 << 10;   // sizeof(Shared)
        launch.buffers = {};
        launch.tensor_maps = {{0, 2, {n, n}, {64, 64}}, {1, 2, {n, n}, {64, 64}}, {2, 4, {n, n}, {32, 16}}};
    } else {
        launch.defines = number_defines(
            {{"SIDE", shape.side}, {"ROWS", shape.rows}, {"COLS", shape.columns}, {"DEPTH", shape.depth}});
        launch.block = {shape.side, shape.side};
    }
    return launch;
}

KernelRequest matmul_kernel(Matmul method, int n, const MatmulShape& shape) {
    KernelRequest request =
        checked_product(fmt::format("matmul.{}", name_of(method)), matmul_launch(method, n, shape), n,
                        method < Matmul::tiled ? Extent{1, 1} : tile_of(method, shape), uses_halves(method));
    if (has_thread_per_element(method)) request.workload.settings = {{"tile", std::to_string(shape.tile)}};
    // One launch can take a quarter of a second.
    if (method == Matmul::naive) request.timing.batches = 3;
    return request;
}

KernelRequest cublas_matmul_kernel(bool is_half, int n) {
    const LibraryCall call{
        is_half ? LibraryCall::Kind::half_product : LibraryCall::Kind::product, {n, n}, {0, 1, 2}};
    return checked_product(call.name(), call, n, {1, 1}, is_half);
}

KernelRequest capped_matmul_kernel(int n, int max_registers) {
    constexpr Extent tile{128, 128};
    const Launch launch{"product_registers",
                        number_defines({{"CAP", max_registers > 0 ? max_registers : 255}}),
                        grid_for({n, n}, tile),
                        {16, 16},
                        {0, 1, 2},
                        {n}};
    KernelRequest request = checked_product(launch.kernel, launch, n, tile, false);
    request.workload.settings = {{"max_registers", std::to_string(max_registers)}};
    return request;
}

int product_side(const DeviceInfo& device) {
    // On a laptop's GPU, checking a larger product in double precision could take a second.
    constexpr int few_sms = 32;
    return device.is_model() ? 128 : device.sm_count > 0 && device.sm_count < few_sms ? 1024 : 2048;
}

}  // namespace wg
