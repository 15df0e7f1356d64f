#pragma once

#include "core/codecs.h"
#include "model/memory.h"

// A warp's addresses as people type them.
namespace wg {

// A C expression of `lane`, in elements.
Codec<std::string> index_codec();
// 32 byte offsets with `-` for an idle lane, or nothing.
Codec<std::string> offsets_codec();

// From the offsets where there are any, and else from the index. Throws InputError for a misaligned offset.
WarpAccess typed_access(const std::string& index, const std::string& offsets, int bytes, MemoryOp op);
std::string offsets_text(const WarpAccess& access);

}  // namespace wg
