#pragma once

#include "documents/annotations.h"
#include "documents/state_fields.h"
#include "settings/settings_table.h"

namespace wg {

constexpr TextFormat figure_format{"figure", 1};
constexpr Extent usual_window_size{1600, 900};
constexpr Extent smallest_window{800, 450};
constexpr Extent smallest_screen{320, 320};  // a phone, or a frame in another page
constexpr int most_pixels_across = 16384;
// In print, a pixel of a figure's layout is 2/3 of a point.
constexpr double figure_pixels_per_cm = 72 * 1.5 / 2.54;

enum class Panel { all, main, side, cuda, code, window, presenter };
enum class ThemeKind { dark, light };

// A figure's layout. The keys of figure_options_table() are stored in figures, and are the options of `shot`.
struct FigureOptions {
    Panel panel = Panel::all;
    ThemeKind theme = ThemeKind::dark;
    float scale = 1;
    int width = 0;  // at scale 1; 0 chooses a width for the panel
    Extent window_size = usual_window_size;
    bool bare = false;         // the picture, its labels and its legend alone
    bool transparent = false;  // no background
    bool no_title = false;
    std::string title;  // replaces the lesson's question
    std::string caption;
    // Setting `sweep` or `replay` makes the figure an animation.
    std::string sweep;
    bool replay = false;
    float frame_seconds = 0;  // 0 chooses a default for the animation
    Annotations annotations;  // not in the table, because their keys repeat

    // A bare figure of the whole has only the main picture.
    Panel part() const { return bare && panel == Panel::all ? Panel::main : panel; }
    bool shows_window() const { return panel == Panel::window || panel == Panel::presenter; }
    bool operator==(const FigureOptions&) const = default;
};

const SettingsTable<FigureOptions>& figure_options_table();
ValueType<ThemeKind> theme_setting();
// Adds annotations that were given as options of `shot`, by key and value. Throws InputError.
void add_annotations(FigureOptions& options, const std::vector<std::pair<std::string, std::string>>& typed);

// The sources of each view's results, such as "recorded on NVIDIA H200".
struct FigureSources {
    std::vector<std::string> graphics;
    std::vector<std::string> compute;

    void add(const View& view, bool is_panel, bool with_cards);
    std::string text() const;
    bool operator==(const FigureSources&) const = default;
};

// Everything needed to reproduce a figure. It is embedded in every saved figure.
struct Recipe {
    State state;
    FigureOptions options;
    FigureSources sources;
    std::vector<std::string> guesses;  // messages about files found at a different path
    std::filesystem::path file;        // that it was read from
};

// Returns the text to embed in a figure that is saved as `file`.
std::string recipe_text(const Recipe& recipe, const std::filesystem::path& file);
// Reads the recipe in a figure. If `auto` had chosen a recording or a model, the returned state names
// that device. Throws InputError.
Recipe read_recipe(const std::filesystem::path& file);

}  // namespace wg
