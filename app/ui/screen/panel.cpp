#include "ui/screen/panel.h"

#include "ui/blocks/column.h"
#include "ui/blocks/text_block.h"
#include "ui/screen/commands.h"
#include "ui/screen/controls.h"
#include "ui/screen/folding.h"
#include "ui/screen/messages.h"

namespace wg {
namespace {

void draw_source(Ui& ui, const View* view, ImRect& box) {
    Session& session = *ui.session;
    const Outcome& outcome = session.panel();
    ImRect line = cut_top(box, ui.px(22));
    if (view != nullptr && view->provenance) {
        const float badge_width = std::min(badge_size(ui, *view->provenance).x, line.GetWidth());
        badge(ui, cut_left(line, badge_width + ui.px(12)).Min, *view->provenance, *ui.theme, badge_width);
    }
    const auto offers = [&](const char* id, std::string_view label) {
        const float width = ui.measure(styles::small, label).x;
        if (width > line.GetWidth()) line = cut_top(box, ui.px(24));
        return link(ui, id, cut_left(line, width), label);
    };
    const ServerLink* server = session.link();
    if (server != nullptr && outcome.is_compute_live) {
        if (offers("time_again", "Time again")) session.time_again();
        tooltip(
            ui,
            "Others may share the server's GPU, so it times a kernel only after a change, or when asked.");
    } else if (outcome.is_continual) {
        if (offers("pause", session.is_timing_paused() ? "Resume" : "Pause")) session.toggle_timing();
        command_tooltip(ui, "pause");
    } else if (!outcome.why_not_live.empty() && !session.state().lesson->needs_cuda &&
               ui.display.abilities.has_live_devices && (server == nullptr || server->why_lost().empty())) {
        if (offers("run_here", server != nullptr ? "Run on the server" : "Run on this GPU"))
            session.perform({.compute = "vulkan"});
        tooltip(ui, outcome.why_not_live + " This runs the same kernel as a Vulkan compute shader.");
    }
    if (view != nullptr && view->provenance && view->provenance->on_cpu) {
        const Text warning{"These are a CPU's times, and need not show what a GPU would.",
                           Ink::warning,
                           {{.label = "Show a GPU's", .compute = "auto"}}};
        cut_top(box, ui.px(4));
        cut_top(box, draw_text_block(ui, warning, box.Min, box.GetWidth()));
    }
}

// Draws what stands between the title and the results.
void draw_panel_head(Ui& ui, const View* view, ImRect& box) {
    Session& session = *ui.session;
    draw_source(ui, view, box);
    cut_top(box, ui.px(10));
    std::vector<SettingSpec> controls = controls_placed(session.settings(), Placement::panel);
    // A narrow screen has the timeline in a bar, and a step's controls at the top.
    std::erase_if(controls, [&](const SettingSpec& spec) {
        const Step* step = session.step_on_screen();
        return ui.is_narrow && (spec.type.play_seconds > 0 ||
                                (step != nullptr && std::ranges::count(step->controls, spec.key) > 0));
    });
    if (!controls.empty() && !session.checker().is_strict())
        cut_top(box, draw_controls(ui, controls, box.Min, box.GetWidth()) + ui.px(10));
    if (!session.panel_message.text.empty())
        cut_top(box, draw_message(ui, "panel_message", session.panel_message, box.Min, box.GetWidth()) +
                         ui.px(10));
}

}  // namespace

BlockList panel_blocks(const Session& session, const View* view) {
    // If the kernel failed, do not show an older kernel's results in its place.
    if (view == nullptr || session.panel_message.is_error) return {};
    BlockList blocks = blocks_without<>(view->body);
    if (!session.is_hidden) return blocks;
    static const Block withheld = Text{"The results are hidden until you reveal them."};
    std::erase_if(blocks, [](const Block* block) { return !std::holds_alternative<Listing>(*block); });
    blocks.insert(blocks.begin(), &withheld);
    return blocks;
}

void draw_panel(Ui& ui, ImRect box, bool& is_open) {
    ui.fill(box, ui.theme->sidebar);
    box = inset(box, ui.px(18, 14));
    Session& session = *ui.session;
    const ViewPtr view = session.results().panel;
    draw_progress(ui, "panel_progress", box.GetTR(), session.panel_stale_seconds(),
                  session.progress(Side::panel));
    ImRect head = cut_top(box, ui.px(36));
    const bool folds = fold_button(ui, "fold_panel", cut_right(head, ui.px(28)), "→");
    is_open = is_open && !folds;
    ui.text_in(head, styles::heading, Ink::text, view ? view->title : "");
    draw_panel_head(ui, view.get(), box);
    draw_column(ui, {"panel"}, panel_blocks(session, view.get()), box);
}

float draw_stacked_panel(Ui& ui, ImVec2 origin, float width) {
    const ViewPtr view = ui.session->results().panel;
    const ImVec2 padding = ui.px(10, 10);
    // The height is known only after drawing, so the card has the last frame's.
    float& height = ui.fixed_heights["stacked panel"];
    ui.fill({origin, origin + ImVec2(width, height)}, ui.theme->sidebar, 8);
    ImRect box(origin + padding, {origin.x + width - padding.x, FLT_MAX});
    cut_top(box,
            draw_paragraph(ui, box.Min, box.GetWidth(), styles::heading, Ink::text, view ? view->title : "") +
                ui.px(6));
    draw_panel_head(ui, view.get(), box);
    cut_top(box, draw_stack(ui, {"panel"}, panel_blocks(*ui.session, view.get()), box.Min, box.GetWidth()));
    const float now = box.Min.y + padding.y - origin.y;
    ui.is_animating |= std::exchange(height, now) != now;
    return now;
}

}  // namespace wg
