#pragma once

#include "view/view.h"

namespace wg {

// The results of `good`, with the source, form and problem of `broken`.
View with_last_good(const View& broken, const View& good);

}  // namespace wg
