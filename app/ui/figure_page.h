#pragma once

#include "ui/session.h"
#include "ui/theme.h"

namespace wg {

// The lesson's question, main view and large figures as a finished image, with no controls.
Image render_figure(Session& session, const Theme& theme, float scale);

}  // namespace wg
