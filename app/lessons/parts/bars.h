#pragma once

#include <optional>

#include "view/diagram.h"

namespace wg {

struct Bar {
    std::string label;
    std::optional<double> value;
    std::string value_text;
    Ink ink = Ink::faint;
    Assignments on_click;
};

// Labelled bars from a common zero, for the CUDA panel.
Diagram bar_chart(std::string id, const std::vector<Bar>& bars);

}  // namespace wg
