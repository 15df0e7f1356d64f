#pragma once

#include "ui/ui.h"

namespace wg {

// Shows the link to this view, and the HTML that embeds it in another page.
class ShareDialog {
public:
    void draw(Ui& ui);

private:
    void draw_address(Ui& ui, ImRect& box);
    void draw_copyable(Ui& ui, ImRect& box, const std::string& id, const char* heading,
                       const std::string& text);
    void draw_embedding(Ui& ui, ImRect& box);

    Embedding embedding_;
    std::string address_;  // as typed
    std::string problem_;
    std::string copied_;
};

}  // namespace wg
