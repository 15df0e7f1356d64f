#pragma once

#include "documents/course.h"
#include "documents/edited_file.h"
#include "session/session.h"
#include "ui/code/editor_state.h"
#include "ui/kit/canvas.h"

namespace wg {

enum class Dialog { key_list, new_step, step, tour, file_picker, glossary, save, share };
enum class Saved { figure, svg, picture, kernel, window, csv, json, pixels, clipboard };

// Text typed into a setting's field. It is valid while the setting's value is still `over_value`.
struct Draft {
    std::string text;
    std::string over_value;
};

// The controls that presenter mode offers when no step names any.
struct RecentControls {
    const Lesson* lesson = nullptr;
    Settings settings;  // in the last frame
    std::vector<std::string> keys;
};

// The user's pending edits and requests. No result depends on them.
struct Interaction {
    std::optional<Dialog> dialog_to_open;     // in this frame
    std::optional<std::string> term_to_show;  // opens the glossary at this term
    std::optional<Saved> to_save;             // saved once the results match the current settings
    std::optional<std::string> png_to_copy;   // the window takes it, and puts it on the clipboard
    std::optional<EditedFile> edited;
    std::optional<EditorState> editor;           // set whenever `edited` is
    std::map<const Lesson*, float> side_shares;  // of the main view's width, where the divider was dragged
    std::map<std::string, Draft> drafts;
    RecentControls recent_controls;
    LessonNames visited;
    std::optional<std::vector<std::filesystem::path>> own_tours;  // see own_tours()
};

// The image of the last slide that had one.
struct SlideImage {
    explicit SlideImage(WatchedFile read) : file(std::move(read)) {}

    WatchedFile file;
    Image whole;  // empty if it could not be read
    std::string problem;
    std::shared_ptr<const Image> fitted;  // to its place on screen
};

// A canvas that shows a lesson's results, in the window or in a figure.
class Ui : public Canvas {
public:
    // With a null session, it draws a figure: no controls, links or hints.
    Ui(Session* acted_on, Textures& painters_textures) : Canvas(painters_textures), session(acted_on) {}

    bool is_figure() const { return session == nullptr; }

    void open(Dialog dialog) { interaction.dialog_to_open = dialog; }
    // Returns true once after each open().
    bool is_opening(Dialog dialog) {
        if (interaction.dialog_to_open != dialog) return false;
        interaction.dialog_to_open.reset();
        return is_animating = true;
    }

    Session* session;
    Results shown;  // copied from the session at the start of each frame
    Interaction interaction;
    std::optional<SlideImage> slide_image;
    bool has_inspector = false;                  // set once a frame has drawn the side card
    std::map<std::string, float> fixed_heights;  // height of each column's text, when last drawn
    std::map<ImGuiID, std::shared_ptr<const TextBuffer>> indexed_texts;  // of each listing, when last drawn
};

}  // namespace wg
