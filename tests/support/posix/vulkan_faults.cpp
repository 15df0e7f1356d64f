#include "support/vulkan_faults.h"

#include <dlfcn.h>

namespace wg {

void* real_vulkan_function(const char* name) {
    return dlsym(RTLD_NEXT, name);
}

}  // namespace wg
