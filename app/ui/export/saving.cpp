#include "ui/export/saving.h"

#include "documents/report.h"
#include "platform/system.h"
#include "platform/user_files.h"
#include "ui/dialogs/system_dialog.h"
#include "ui/export/figure_file.h"
#include "ui/export/headless.h"
#include "ui/screen/commands.h"
#include "view/png_file.h"

namespace wg {
namespace {

struct Kind {
    Saved what;
    const char* id;
    const char* label;   // null if it has no row of its own in the menu
    const char* ending;  // of the file's name
    Panel panel = Panel::all;
};

constexpr std::array<Kind, 9> kinds{{{Saved::figure, "figure", "Figure as PNG", ".png"},
                                     {Saved::svg, "svg", "Figure as SVG", ".svg"},
                                     {Saved::picture, "picture", "The picture alone", ".png", Panel::main},
                                     {Saved::kernel, "kernel", "The CUDA panel alone", ".png", Panel::cuda},
                                     {Saved::window, "window", "The whole window", ".png", Panel::window},
                                     {Saved::csv, "csv", "Numbers as CSV", ".csv"},
                                     {Saved::json, "json", "Numbers as JSON", ".json"},
                                     {Saved::pixels, "pixels", nullptr, "-pixels.csv", Panel::main},
                                     {Saved::clipboard, "clipboard", nullptr, ".png"}}};

std::string contents_of(Ui& ui, const Kind& kind, const std::filesystem::path& file) {
    const Results& results = ui.session->results();
    if (kind.what == Saved::pixels) return heatmap_csv(results, kind.panel);
    if (kind.what == Saved::csv || kind.what == Saved::json) {
        const Report report(results.state.lesson->name, results.state.settings,
                            {results.main.get(), results.panel.get()});
        std::vector<std::string> keys;
        for (const auto& [key, value] : results.state.settings.changes()) keys.push_back(key);
        return kind.what == Saved::json ? report.json_line()
                                        : report.csv_header(keys) + report.csv_rows(keys);
    }
    FigureOptions options{.panel = kind.panel, .theme = ui.display.preferences.theme};
    if (kind.what == Saved::window) {
        const ImVec2 size = ImGui::GetIO().DisplaySize;
        options.window_size = {static_cast<int>(size.x), static_cast<int>(size.y)};
        if (ui.display.is_presenting) options.panel = Panel::presenter;
    } else if (kind.what != Saved::svg) {
        options.scale = print_scale;
    }
    return picture_file(ui, {results}, results.state, options, file);
}

}  // namespace

std::filesystem::path folder_to_save_in() {
    return is_writable_folder(".") ? std::filesystem::path() : home_folder();
}

std::filesystem::path usual_file(const Lesson& lesson, std::string_view ending) {
    return folder_to_save_in() / fmt::format("warpglass-{}{}", lesson.name, ending);
}

void draw_save_menu(Ui& ui, const ImRect& box) {
    if (!begin_dropdown(ui, "save", box, "Save")) return;
    const float width = ui.px(230);
    const auto command_row = [&](const char* id, const char* label) {
        if (menu_row(ui, id, width, label)) run_command(ui, id);
        command_tooltip(ui, id);
    };
    command_row("save_as", "Preview and annotate…");
    for (const Kind& kind : kinds) {
        if (kind.label != nullptr && menu_row(ui, fmt::format("save/{}", kind.id), width, kind.label))
            ui.interaction.to_save = kind.what;
    }
    command_row("copy_image", "Copy the image");
    command_row("copy_command", "Copy as command");
    command_row("copy_link", "Copy link");
    command_row("share", "Embed in a page…");
    ImGui::EndPopup();
}

void require_current_results(const Session& session, Panel panel) {
    // A screenshot of the window is allowed, because it shows the error too.
    const bool is_window = panel == Panel::window || panel == Panel::presenter;
    for (const auto& [side, left_out_by] : {std::pair(Side::main, Panel::cuda), {Side::panel, Panel::main}}) {
        const std::string reason = session.why_outdated(side);
        if (!reason.empty() && panel != left_out_by && !is_window)
            throw DeviceError("Nothing was saved. {}", reason);
    }
    if (!session.results().main || !session.results().panel)
        throw DeviceError("There is no result to save yet.");
}

std::string picture_file(Ui& ui, const std::vector<Results>& frames, const State& state,
                         const FigureOptions& options, const std::filesystem::path& file) {
    const Recipe recipe{state, options, sources_in(frames.front(), options.part())};
    if (!options.shows_window()) return figure_file(frames, recipe, file);
    if (std::max(options.window_size.width, options.window_size.height) * options.scale > most_pixels_across)
        throw InputError("The image would be over {} pixels across. Lower the scale.", most_pixels_across);
    Display display = ui.display;
    display.preferences.theme = options.theme;
    display.is_presenting = options.panel == Panel::presenter;
    return encode_png(render_window(*ui.session, display, options.window_size, options.scale),
                      recipe_text(recipe, file));
}

void save(Ui& ui, Saved what) {
    Session& session = *ui.session;
    const Kind& kind = kinds.at(static_cast<size_t>(what));
    try {
        const std::filesystem::path wanted = usual_file(*session.state().lesson, kind.ending);
        require_current_results(session, kind.panel);
        session.message = {};
        const auto bytes_for = [&](const std::filesystem::path& file) { return contents_of(ui, kind, file); };
        if (what == Saved::clipboard) {
            ui.interaction.png_to_copy = bytes_for(wanted);
        } else if (const auto file =
                       save_users_file(has_system_dialog() ? wanted.filename() : wanted, bytes_for)) {
            session.message = {saved_message(*file)};
        }
    } catch (const Error& error) {
        session.message = {error.what(), true};
    }
    ui.make_current();
}

}  // namespace wg
