#include "core/version.h"

namespace wg {

const char* version() {
    return WARPGLASS_VERSION;
}

}  // namespace wg
