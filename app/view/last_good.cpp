#include "view/last_good.h"

namespace wg {
namespace {

// Its first block says what is wrong, and goes before the source.
void take_over(Blocks& blocks, const Blocks& broken) {
    for (const Block& fresh : broken) {
        const auto* listing = std::get_if<Listing>(&fresh);
        const bool is_source = listing != nullptr && !listing->shown.note_titles.empty();
        const auto old = std::ranges::find(blocks, fresh.index(), &Block::index);
        if (old == blocks.end() || !(is_source || std::holds_alternative<Form>(fresh))) continue;
        *old = fresh;
        if (is_source)
            blocks.insert(old, {broken.front(),
                                Text{"The figures are those of the last version that ran.", Ink::warning}});
    }
}

}  // namespace

View with_last_good(const View& broken, const View& good) {
    View view = good;
    view.problem = broken.problem;
    view.watched = broken.watched;
    take_over(view.body, broken.body);
    take_over(view.side, broken.side);
    if (broken.main && good.main) {
        View main = *good.main;
        take_over(main.body, broken.main->body);
        view.main = std::make_shared<const View>(std::move(main));
    }
    return view;
}

}  // namespace wg
