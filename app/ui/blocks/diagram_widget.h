#pragma once

#include "ui/ui.h"

namespace wg {

// Scales the diagram to fit `box`.
void draw_diagram(Ui& ui, const Diagram& diagram, const ImRect& box);

struct FigureForm {
    const Diagram* diagram = nullptr;
    float height = 0;
    bool fits = false;  // every label has room at 7 pt
};

// Returns the first of `preferred` and the diagram's compact forms whose labels fit, or else the last.
FigureForm form_for_figure(const Ui& ui, const Diagram& diagram, const Diagram& preferred, float width);
// Returns the first of its forms whose labels fit on a narrow screen, or else the one with the largest
// labels.
FigureForm form_for_room(const Ui& ui, const Diagram& diagram, ImVec2 room);

}  // namespace wg
