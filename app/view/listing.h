#pragma once

#include "view/action.h"
#include "view/diagram.h"

// Source code as a view shows it, and the form that goes with a user's kernel.
namespace wg {

// A note beside a source line. `column` indexes the file's `note_titles`.
struct LineNote {
    size_t column = 0;
    std::string text;
    Ink ink = Ink::muted;
    std::string tooltip;
    std::optional<Action> on_click;
};

// Lines are counted from 0.
struct SourceFile {
    std::string name;
    std::string text;
    std::vector<int> changed_lines;
    // Non-empty only for user code and its examples, which are shown with line numbers.
    std::vector<std::string> note_titles;
    std::multimap<int, LineNote> notes;
    std::map<int, std::string> errors;
    int focus = 0;       // the line to bring into view
    std::string path;    // set if the user may edit the file
    size_t columns = 0;  // the width of the lines that matter, if it is known
    // The line that is being run. It is highlighted, and brought into view when it changes.
    std::optional<int> current_line;
    std::map<int, LineNote> tags;         // a word or two at the right end of a line; `column` is not used
    std::map<int, Action> on_line_click;  // for a click on a line's code; the label is the tooltip
};

// What "Edit a copy" writes.
struct SourceCopy {
    std::string name;
    std::string text;
    std::string launch;  // for a kernel, the text of its launch file
};

// A code viewer, with a tab for each file.
struct Listing {
    std::vector<Choice> tabs;
    SourceFile shown;
    std::optional<SourceCopy> copy;
    std::string tab_key;  // the setting that holds the shown tab's value
    // If the main view has a shader, it gets a tab with this value.
    std::string shader_tab;
    bool shows_shader = false;
};

// Editing the row sets the setting `key` to `prefix` plus the typed text.
struct FormRow {
    std::string label;
    std::string value;
    std::string key;
    std::string prefix;
    std::string help;
    std::vector<std::string> choices;        // if not empty, replaces the text field
    Assignments also_sets;                   // whenever one of the choices is taken
    std::vector<std::string> choice_labels;  // if not empty, shown in place of the choices
    bool is_guess = false;                   // the value is Warpglass's suggestion
    std::string id;                          // if another row on the screen has the same key
    // If positive, `value` is numbers with commas between them, and a drag changes one by this much per
    // pixel.
    float drag_step = 0;
};

struct Form {
    std::vector<FormRow> rows;
    // The path and contents to write if the user saves the form.
    std::string file;
    std::string contents;
    bool is_one_line = false;  // the rows stand side by side
};

constexpr const char* launch_extension = ".launch";

}  // namespace wg
