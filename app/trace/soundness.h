#pragma once

#include "trace/draw.h"

// What a recording or another process says is checked here, so that the rest can index by it.
// All throw InputError.
namespace wg {

constexpr int largest_image_side = 8192;

// Before parsing, since the parser recurses. It allows only the kinds of item that Warpglass writes.
void require_shallow_cbor(std::string_view bytes);

void require_sound(const Extent& size);
void require_sound(const Provenance& provenance);
void require_sound(const Mesh& mesh);
void require_sound(const Trace& trace);
void require_sound(const VertexTrace& trace);
void require_sound(const ThreadTrace& trace);
void require_sound(const DrawResult& result);
void require_filled(Extent size, size_t values);

template <class Value>
void require_sound(const Grid<Value>& grid) {
    require_filled(grid.size, grid.values.size());
}

}  // namespace wg
