#pragma once

#include "devices/backends.h"
#include "prebuilt/code_store.h"

namespace wg {

// Back ends with no GPU and no compiler: they answer from `store`. For anything else, the reason says that it
// needs the desktop app. With `compilers`, those are asked instead, and their answers go into the store.
BackendsPtr prebuilt_backends(std::shared_ptr<CodeStore> store, BackendsPtr compilers = nullptr);

}  // namespace wg
