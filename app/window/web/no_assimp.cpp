// The page leaves assimp out, because it would double the download.
#include "core/error.h"
#include "core/web/page.h"
#include "scene/import/base64.h"
#include "scene/import/readers.h"

namespace wg::importing {

std::string from_base64(const std::string& text) {
    return call_page<std::string>("bytesOf", text);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the real reader keeps the bytes
RawMesh read_fbx(std::string /*bytes*/, const std::filesystem::path& /*folder*/, Progress& /*progress*/) {
    throw InputError("only the desktop app reads FBX, so the browser needs it as GLB or OBJ");
}

}  // namespace wg::importing
