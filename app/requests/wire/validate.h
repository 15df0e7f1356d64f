#pragma once

#include "requests/draw.h"
#include "requests/kernel.h"

// Validates data from a recording or another process, so that other code can safely use it as indices. All of
// these throw InputError.
namespace wg {

constexpr int largest_image_side = 8192;

// Limits the nesting depth, and allows only the item types that Warpglass writes. Call it before parsing,
// because the parser is recursive.
void require_shallow_cbor(std::string_view bytes);

void validate(const Extent& size);
void validate(const Provenance& provenance);
void validate(const MeshMaterials& materials);
void validate(const Mesh& mesh);
void validate(const Trace& trace);
void validate(const VertexTrace& trace);
void validate(const ThreadTrace& trace);
void validate(const DrawResult& result);
void validate(const KernelResult& result);
void require_filled(Extent size, size_t values);

template <class Value>
void validate(const Grid<Value>& grid) {
    require_filled(grid.size, grid.values.size());
}

}  // namespace wg
