#pragma once

#include "ui/headless.h"

namespace wg {

// Results laid out as a finished figure, with no controls: title, picture, legend, large figures and sources.
class FigurePage {
public:
    // Throws InputError where the results have no such panel, or the page would be too large.
    FigurePage(Results results, FigureOptions options, bool for_svg = false);

    // In pixels. At first it is what the contents would like.
    int height() const { return page_.size.height; }
    void set_height(int height);

    Image image() { return page_.image(); }
    std::string svg(std::string_view note);
    const FrameLog& log() { return page_.canvas().log; }

private:
    // Returns how much taller the page would have to be for everything to have its natural size.
    float draw(Canvas& canvas) const;

    FigureOptions options_;
    Headless page_;
};

}  // namespace wg
