#pragma once

#include "ui/ui.h"

namespace wg {

using BlockList = std::vector<const Block*>;

template <class... LeftOut>
BlockList blocks_without(const Blocks& blocks) {
    BlockList list;
    for (const Block& block : blocks) {
        if (!(std::holds_alternative<LeftOut>(block) || ...)) list.push_back(&block);
    }
    return list;
}

struct Column {
    std::string id;
    bool fills = false;         // its first picture takes any spare height
    std::string paired_column;  // id of the other column in a comparison; their pictures get equal heights
    bool is_pinned = false;     // if true, the mouse only zooms and pans
};

// Draws blocks from top to bottom. Pictures, diagrams and listings share the height that the text leaves. If
// that is too little, the column scrolls. Returns the natural height.
float draw_column(Ui& ui, const Column& column, const BlockList& blocks, const ImRect& box);
// Draws each block at its natural height, in a page that scrolls as a whole. Returns the height used.
float draw_stack(Ui& ui, const Column& column, const BlockList& blocks, ImVec2 origin, float width);

}  // namespace wg
