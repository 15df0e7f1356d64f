#include "scene/import/meshopt_decoder.h"

#include "core/error.h"

#ifdef WARPGLASS_WITHOUT_MESHOPT

std::string wg::importing::decode_meshopt(const MeshoptView& /*view*/) {
    throw InputError("it is compressed with meshopt, which this build of Warpglass cannot decode");
}

#else

#include <meshoptimizer.h>

#include "scene/import/model_text.h"

namespace wg::importing {
namespace {

using MeshoptDecoder = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
using MeshoptFilter = void (*)(void*, size_t, size_t);

// The library only asserts the extension's rules, so this function and the next check them.
MeshoptDecoder decoder_for(const MeshoptView& view) {
    constexpr size_t longest_vertex = 256;
    const bool is_index = view.stride == 2 || view.stride == 4;
    if (view.mode == "ATTRIBUTES" && view.stride > 0 && view.stride % 4 == 0 && view.stride <= longest_vertex)
        return meshopt_decodeVertexBuffer;
    if (view.mode == "TRIANGLES" && is_index && view.count % 3 == 0) return meshopt_decodeIndexBuffer;
    if (view.mode == "INDICES" && is_index) return meshopt_decodeIndexSequence;
    throw InputError("meshopt has no mode {} for {} elements of {} bytes", quoted_word(view.mode), view.count,
                     view.stride);
}

MeshoptFilter filter_for(const MeshoptView& view) {
    if (view.filter == "NONE") return nullptr;
    const bool has_four_numbers = view.stride == 4 || view.stride == 8;
    if (view.filter == "OCTAHEDRAL" && has_four_numbers) return meshopt_decodeFilterOct;
    if (view.filter == "COLOR" && has_four_numbers) return meshopt_decodeFilterColor;
    if (view.filter == "QUATERNION" && view.stride == 8) return meshopt_decodeFilterQuat;
    if (view.filter == "EXPONENTIAL" && view.stride % 4 == 0) return meshopt_decodeFilterExp;
    throw InputError("meshopt has no filter {} for elements of {} bytes", quoted_word(view.filter),
                     view.stride);
}

}  // namespace

std::string decode_meshopt(const MeshoptView& view) {
    const MeshoptDecoder decode = decoder_for(view);
    const MeshoptFilter filter = filter_for(view);
    std::string decoded(view.count * view.stride, 0);
    if (decode(decoded.data(), view.count, view.stride,
               reinterpret_cast<const unsigned char*>(view.bytes.data()), view.bytes.size()) != 0)
        throw InputError("its meshopt data is damaged");
    if (filter != nullptr) filter(decoded.data(), view.count, view.stride);
    return decoded;
}

}  // namespace wg::importing

#endif
