#pragma once

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>
#include <imgui_internal.h>

#include "ui/session.h"
#include "ui/theme.h"

struct ImPlotContext;

namespace wg {

// Turns a view's images into textures that are magnified without smoothing. Each painter has its own.
class Textures {
public:
    virtual ~Textures() = default;
    virtual ImTextureID id_of(const std::shared_ptr<const Image>& image) = 0;
};

enum class Face { regular, bold, code };

struct TextStyle {
    Face face;
    float size;  // a line's height at scale 1
};

namespace styles {
constexpr TextStyle title{Face::bold, 33};
constexpr TextStyle heading{Face::bold, 24};
constexpr TextStyle figure{Face::bold, 40};
constexpr TextStyle body{Face::regular, 20};
constexpr TextStyle small{Face::regular, 18};
constexpr TextStyle badge{Face::regular, 16};
constexpr TextStyle group{Face::bold, 15};
constexpr TextStyle code{Face::code, 17};
}  // namespace styles

// What was drawn in the last frame, so that tests can find a widget, read the screen and see what did not
// fit.
struct FrameLog {
    std::map<std::string, ImRect> items;
    std::vector<std::string> texts;
    std::vector<std::string> misfits;
    std::vector<std::string> scrolling;  // columns whose blocks are taller than they are
};

// What was typed into a setting's field while the setting had `over_value`.
struct Draft {
    std::string text;
    std::string over_value;
};

// An ImGui context with Warpglass's fonts and theme, and what every widget needs to draw and to act.
class Canvas {
public:
    Canvas(Session& shown, Textures& painters_textures);
    ~Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    void make_current() const;
    void begin_frame();
    void end_frame();

    float px(float length) const { return std::round(length * scale); }
    ImVec2 px(float x, float y) const { return {px(x), px(y)}; }
    ImU32 color(const Paint& paint, float opacity = 1) const;
    ImFont* font(Face face) const { return fonts_[static_cast<size_t>(face)]; }

    ImVec2 measure(TextStyle style, std::string_view text, float wrap_width = 0) const;
    void text(ImVec2 at, TextStyle style, const Paint& paint, std::string_view text, float wrap_width = 0);
    // On one line, centred in the box's height. Text that is too long shrinks, and then is cut and logged.
    void text_in(const ImRect& box, TextStyle style, const Paint& paint, std::string_view text,
                 Align align = Align::left);
    void fill(const ImRect& box, const Paint& paint, float rounding = 0, float opacity = 1) const;
    // Logs a widget, and notes if it sticks out of its window.
    void note_item(const std::string& id, const ImRect& box);

    Session& session;
    Textures& textures;
    const Theme* theme = &dark_theme();
    float scale = 1;
    bool is_figure = false;     // for a file: no controls, links or hints
    bool is_animating = false;  // set during a frame that needs another after it
    bool wants_file = false;    // set by whatever offers to open one
    std::map<std::string, Draft> drafts;
    FrameLog log;

private:
    ImGuiContext* imgui_;
    ImPlotContext* implot_;
    std::array<ImFont*, 3> fonts_{};
};

// ImGui's reports of misuse so far. Each was also printed to standard error.
int imgui_error_count();

}  // namespace wg
