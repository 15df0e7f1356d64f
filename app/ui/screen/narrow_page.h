#pragma once

#include "ui/ui.h"

namespace wg {

// The screen of a phone or an upright tablet: one column that scrolls, between bars that stay in place.
class NarrowPage {
public:
    void draw(Ui& ui, ImRect box);

private:
    std::pair<const Lesson*, const Step*> shown_;  // another one starts at its top
};

}  // namespace wg
