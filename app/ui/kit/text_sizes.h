#pragma once

namespace wg {

// The least line height on a small screen. At a phone's scale, its em is 11.5 points.
constexpr float least_narrow_text = 17;

}  // namespace wg
