#pragma once

#define IMGUI_DEFINE_MATH_OPERATORS
#include <imgui.h>
#include <imgui_internal.h>

#include "ui/kit/display.h"
#include "ui/kit/fonts.h"
#include "ui/kit/theme.h"
#include "view/vector_drawing.h"

namespace wg {

// Turns a view's images into textures that are magnified without smoothing. Each painter has its own.
class Textures {
public:
    virtual ~Textures() = default;
    virtual ImTextureID id_of(const std::shared_ptr<const Image>& image) = 0;
};

struct TextStyle {
    Face face;
    float size;               // line height at scale 1
    bool in_picture = false;  // if true, presenter mode does not enlarge it
};

namespace styles {
constexpr TextStyle title{Face::bold, 33};
constexpr TextStyle heading{Face::bold, 24};
constexpr TextStyle metric{Face::bold, 40};
constexpr TextStyle body{Face::regular, 20};
constexpr TextStyle small{Face::regular, 18};
constexpr TextStyle badge{Face::regular, 16};
constexpr TextStyle group{Face::bold, 15};
constexpr TextStyle code{Face::code, 17};
}  // namespace styles

// A text of a figure that the user may reword.
struct LoggedLabel {
    std::string text;  // as the lesson wrote it
    ImRect box;
};

// What the last frame drew, so that tests can find widgets, read the screen's text and detect overflow.
struct FrameLog {
    std::map<std::string, ImRect> items;
    std::vector<std::string> texts;
    std::vector<std::pair<size_t, ImRect>> text_boxes;  // an index into `texts`, and that line's visible part
    std::map<std::string, float>
        picture_areas;                // of the frames of pictures, diagrams, charts and code, by id prefix
    std::vector<LoggedLabel> labels;  // only if the canvas has rewordings
    // The exercise's card, for screen readers: its sentences, and its buttons' ids and labels.
    std::vector<std::string> card_texts;
    std::vector<Choice> card_buttons;
    std::vector<std::string> misfits;
    std::vector<std::string> scrolling;  // columns whose contents overflow their height
    float smallest_em = FLT_MAX;         // in pixels, of the text outside pictures and diagrams
};

// The text under the mouse, and the byte offset that the mouse points at.
struct Pointed {
    std::string text;
    size_t at = 0;
};

// An ImGui context with Warpglass's fonts, theme and drawing functions. Anything that can appear in a figure
// must be drawn through these functions, so that it can also be written to a vector format.
class Canvas {
public:
    explicit Canvas(Textures& painters_textures);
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

    // In pixels. In presenter mode, text outside pictures is never smaller than body text.
    float line_height(TextStyle style) const;
    float control_height() const { return px(is_narrow ? 40 : display.is_presenting ? 26 : 32); }
    float width_of(TextStyle style, std::string_view text) const;
    ImVec2 measure(TextStyle style, std::string_view text) const;
    // Draws one line. `align` says whether `at.x` is its left edge, centre or right edge.
    void text(ImVec2 at, TextStyle style, const Paint& paint, std::string_view text,
              Align align = Align::left);
    // Centres the text vertically. Text that is too long shrinks, and then is truncated and logged.
    void text_in(const ImRect& box, TextStyle style, const Paint& paint, std::string_view label,
                 Align align = Align::left);

    // The functions above reword their text. These two do not, so they suit part of a text, or a user's own.
    float exact_width(TextStyle style, std::string_view text) const;
    void exact_text(ImVec2 at, TextStyle style, const Paint& paint, std::string_view text,
                    Align align = Align::left);
    std::string_view reworded(TextStyle style, std::string_view text) const;
    // Logs a label that is drawn `size` large. `at` is as for text().
    void note_label(ImVec2 at, ImVec2 size, TextStyle style, std::string_view text, Align align);

    // `rounding` is a corner radius at scale 1. `thickness` is in screen pixels.
    void fill(const ImRect& box, const Paint& paint, float rounding = 0, float opacity = 1) const;
    void outline(const ImRect& box, const Paint& paint, float rounding, float thickness,
                 float opacity = 1) const;
    void line(ImVec2 from, ImVec2 to, const Paint& paint, float thickness, float opacity = 1) const;
    void disc(ImVec2 center, float radius, const Paint& paint, float opacity = 1) const;
    void ring(ImVec2 center, float radius, const Paint& paint, float thickness, float opacity = 1) const;
    void ramp(const ImRect& box, const std::vector<Color>& colors) const;
    // Draws the rectangle `part` of the image. `part` is in image pixels.
    void image(const ImRect& box, const std::shared_ptr<const Image>& image, const ImRect& part) const;
    void begin_clip(const ImRect& box) const;
    void end_clip() const;

    void log_item(const std::string& id, const ImRect& box) { log.items[id_prefix + id] = box; }
    // Like log_item(), but also logs a misfit if the widget extends outside its window.
    void note_item(const std::string& id, const ImRect& box);

    // For keyboard shortcuts: the widget with this id acts as if clicked when it is drawn later in this
    // frame.
    void activate(std::string id) { activated_ = std::move(id); }
    bool is_activated(std::string_view id);

    Display display;
    const Theme* theme = &dark_theme();  // follows the preferences
    float scale = 1;
    bool is_narrow = false;           // a phone or an upright tablet, whose page is one column that scrolls
    float least_text = 0;             // no text is drawn or shrunk below this line height, at scale 1
    VectorDrawing* vector = nullptr;  // gets a copy of what is drawn
    std::optional<Rewordings> rewordings;  // only a figure has them
    bool is_animating = false;             // set during a frame to request another frame
    std::optional<Pointed> pointed;        // in this frame
    std::string id_prefix;
    FrameLog log;

private:
    Color resolve(const Paint& paint, float opacity) const;
    void note_if_pointed_at(ImVec2 at, TextStyle style, std::string_view text);

    Textures& textures_;
    ImGuiContext* imgui_;
    std::array<ImFont*, 3> fonts_{};
    std::string activated_;
};

// Returns how many usage errors ImGui has reported. Each was also printed to standard error.
int imgui_error_count();

}  // namespace wg
