#include "model/raster/warps.h"

#include <algorithm>
#include <span>

#include "requests/kernel.h"

namespace wg {
namespace {

constexpr size_t most_open_warps = 32;
constexpr size_t most_triangles_in_batch = 32;
constexpr size_t reuse_window = 42;  // in indices

// Shifts each row of tiles, so that neighbours get different SMs and any area loads them evenly.
int sm_of_tile(const Chip& chip, Pixel tile) {
    const size_t count = chip.graphics_sms.size();
    const size_t row_shift = (count * 3 / 8) | 1;
    return chip.graphics_sms[(tile.x + tile.y * row_shift + tile.y / 2) % count];
}

struct VertexBatch {
    std::vector<uint32_t> vertices;     // one per lane
    std::vector<uint32_t> first_lanes;  // lane of each triangle's first corner
};

// Takes as many leading triangles as fit in one warp. A vertex outside the reuse window is shaded again.
VertexBatch next_batch(std::span<const Triangle> triangles, size_t lanes) {
    VertexBatch batch;
    std::vector<uint32_t> lane_of_corner;
    for (const Triangle& triangle : triangles.first(std::min(triangles.size(), most_triangles_in_batch))) {
        const size_t before = batch.vertices.size();
        for (const uint32_t vertex : triangle) {
            const auto recent = std::span(lane_of_corner).last(std::min(lane_of_corner.size(), reuse_window));
            const auto found =
                std::ranges::find(recent, vertex, [&](uint32_t lane) { return batch.vertices[lane]; });
            const bool is_reused = found != recent.end();
            lane_of_corner.push_back(is_reused ? *found : batch.vertices.size());
            if (!is_reused) batch.vertices.push_back(vertex);
        }
        if (batch.vertices.size() > lanes) {
            batch.vertices.resize(before);
            break;
        }
        batch.first_lanes.push_back(lane_of_corner[lane_of_corner.size() - 3]);
    }
    return batch;
}

}  // namespace

ThreadId WarpLauncher::launch(int sm) {
    return {launched_++, static_cast<uint16_t>(sm),
            static_cast<uint8_t>(launched_on_[sm]++ % chip_.slots_per_sm)};
}

QuadPacker::QuadPacker(const Chip& chip, Extent size, size_t quads_to_come)
    : chip_(chip),
      launcher_(chip),
      spare_(most_open_warps),
      of_tile_(grid_for(size, {tile_size, tile_size}), open_.end()),
      trace_{.size = size} {
    trace_.quads.reserve(quads_to_come);
}

void QuadPacker::add(const ShadedQuad& quad) {
    const Pixel tile{quad.x / tile_size, quad.y / tile_size};
    auto& warp = of_tile_[tile];
    if (warp == open_.end()) {
        if (spare_.empty()) send(std::prev(open_.end()));
        open_.splice(open_.begin(), spare_, spare_.begin());
        warp = open_.begin();
        warp->tile = tile;
    }
    warp->quads.push_back(quad);
    if (std::ssize(warp->quads) * quad_lanes == chip_.warp_size) send(warp);
}

void QuadPacker::send(std::list<OpenWarp>::iterator warp) {
    ThreadId thread = launcher_.launch(sm_of_tile(chip_, warp->tile));
    size_t next = trace_.quads.size();
    trace_.quads.resize(next + warp->quads.size());
    for (const ShadedQuad& quad : warp->quads) {
        trace_.quads[next++] = {quad.x, quad.y, quad.triangle, thread, quad.live, 0, 0, quad.payload};
        thread.lane += quad_lanes;
    }
    warp->quads.clear();
    of_tile_[warp->tile] = open_.end();
    spare_.splice(spare_.begin(), open_, warp);
}

void QuadPacker::send_all() {
    while (!open_.empty()) send(std::prev(open_.end()));
}

Trace QuadPacker::finish() {
    send_all();
    trace_.warps = launcher_.warps();
    return std::move(trace_);
}

VertexTrace pack_vertices(const Chip& chip, const Mesh& mesh, const std::vector<MaterialRun>& runs) {
    WarpLauncher launcher(chip);
    VertexTrace trace;
    for (const MaterialRun& run : runs) {
        for (auto rest = std::span(mesh.triangles).subspan(run.first, run.count); !rest.empty();) {
            const auto [vertices, first_lanes] = next_batch(rest, chip.warp_size);
            for (const uint32_t lane : first_lanes)
                trace.record_of_triangle.push_back(trace.records.size() + lane);
            ThreadId thread =
                launcher.launch(chip.graphics_sms[launcher.warps().count % chip.graphics_sms.size()]);
            for (const uint32_t vertex : vertices) {
                trace.records.push_back({vertex, thread});
                ++thread.lane;
            }
            rest = rest.subspan(first_lanes.size());
        }
    }
    trace.warps = launcher.warps();
    return trace;
}

ThreadTrace pack_threads(const Chip& chip, Extent size, Extent block) {
    WarpLauncher launcher(chip);
    ThreadTrace trace{.block = block, .threads = Grid<ThreadId>(size)};
    const Extent grid = grid_for(size, block);
    for (int index = 0; index < grid.width * grid.height; ++index) {
        ThreadId thread;
        for (int in_block = 0; in_block < block.width * block.height; ++in_block) {
            const Pixel at{index % grid.width * block.width + in_block % block.width,
                           index / grid.width * block.height + in_block / block.width};
            if (!trace.threads.contains(at)) continue;
            const int lane = in_block % chip.warp_size;
            if (lane == 0) thread = launcher.launch(index % chip.sm_count);
            thread.lane = static_cast<uint8_t>(lane);
            trace.threads[at] = thread;
        }
    }
    trace.warps = launcher.warps();
    return trace;
}

}  // namespace wg
