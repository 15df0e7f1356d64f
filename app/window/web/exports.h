#pragma once

#include "window/web/web_window.h"

namespace wg {

// The page's one window. It exists once main() has run.
WebWindow& web_window();

}  // namespace wg
