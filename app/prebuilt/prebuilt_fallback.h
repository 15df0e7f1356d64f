#pragma once

#include "devices/backends.h"
#include "prebuilt/code_store.h"

namespace wg {

// The back ends of `local`. Where those lack a CUDA compiler, the code in `store` answers instead. If it is
// not there either, the reason says how to get the compiler.
BackendsPtr with_prebuilt_fallback(BackendsPtr local, std::shared_ptr<CodeStore> store);

}  // namespace wg
