#pragma once

#include <list>

#include "model/chips.h"
#include "model/raster/quad_batch.h"
#include "scene/material_runs.h"

// Packs work into warps, and assigns them to SMs. The packing follows measurements. On a real chip the SM and
// slot depend on timing, so those are only illustrative.
namespace wg {

// Numbers warps as they start, and gives each the next slot of its SM.
class WarpLauncher {
public:
    explicit WarpLauncher(const Chip& chip) : chip_(chip), launched_on_(chip.sm_count) {}

    ThreadId launch(int sm);
    Warps warps() const { return {launched_, chip_.warp_size, true}; }

private:
    const Chip& chip_;
    std::vector<uint32_t> launched_on_;
    uint32_t launched_ = 0;
};

// Each tile fills its own warp with quads from any triangles. A warp launches when it is full, or when it is
// the oldest and too many are waiting.
class QuadPacker {
public:
    QuadPacker(const Chip& chip, Extent size, size_t quads_to_come);

    void add(const ShadedQuad& quad);
    // Launches the warps that are not yet full.
    void send_all();
    Trace finish();

private:
    struct OpenWarp {
        Pixel tile;
        std::vector<ShadedQuad> quads;
    };

    void send(std::list<OpenWarp>::iterator warp);

    const Chip& chip_;
    WarpLauncher launcher_;
    std::list<OpenWarp> open_;  // the newest first
    std::list<OpenWarp> spare_;
    Grid<std::list<OpenWarp>::iterator> of_tile_;  // each tile's open warp, or open_.end()
    Trace trace_;
};

// Consecutive triangles of one run share a warp while their vertices fit in its lanes.
VertexTrace pack_vertices(const Chip& chip, const Mesh& mesh, const std::vector<MaterialRun>& runs);

// Assigns blocks to SMs round-robin. A block's threads fill warps row by row.
ThreadTrace pack_threads(const Chip& chip, Extent size, Extent block);

}  // namespace wg
