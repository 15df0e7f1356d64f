#include "ui/kit/canvas.h"

#include <atomic>

#include "ui/kit/dialog_log.h"
#include "ui/kit/text_sizes.h"

namespace wg {
namespace {

std::atomic<int> imgui_errors = 0;

Box box_of(const ImRect& box) {
    return {box.Min.x, box.Min.y, box.GetWidth(), box.GetHeight()};
}

void apply_style(const Canvas& canvas) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.FontSizeBase = canvas.px(styles::body.size);
    style.WindowPadding = canvas.px(12, 10);
    style.FramePadding = {canvas.px(10), (canvas.control_height() - style.FontSizeBase) / 2};
    style.ItemSpacing = {0, 0};
    style.WindowBorderSize = 0;
    style.PopupBorderSize = 1;
    style.FrameRounding = style.GrabRounding = style.ScrollbarRounding = canvas.px(6);
    style.PopupRounding = style.WindowRounding = canvas.px(8);
    style.ScrollbarSize = canvas.px(canvas.is_narrow ? 8 : 10);
    style.GrabMinSize = canvas.px(14);
    const Theme& theme = *canvas.theme;
    const auto set = [&](std::initializer_list<ImGuiCol> parts, const Paint& paint, float opacity = 1) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(canvas.color(paint, opacity));
    };
    set({ImGuiCol_Text, ImGuiCol_InputTextCursor}, theme.text);
    set({ImGuiCol_TextDisabled}, theme.muted);
    set({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, theme.card);
    set({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg}, Ink::none);
    set({ImGuiCol_Border, ImGuiCol_ScrollbarGrab}, theme.faint);
    set({ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}, theme.muted);
    set({ImGuiCol_FrameBg}, theme.button);
    set({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}, theme.button_hovered);
    set({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_NavCursor}, theme.accent);
    set({ImGuiCol_TextSelectedBg}, theme.accent, 0.35F);
    set({ImGuiCol_ModalWindowDimBg}, theme.page, 0.7F);
}

}  // namespace

Canvas::Canvas(Textures& painters_textures) : textures_(painters_textures), imgui_(ImGui::CreateContext()) {
    ImGui::SetCurrentContext(imgui_);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    io.ConfigErrorRecoveryEnableAssert = false;
    imgui_->ErrorCallback = [](ImGuiContext*, void*, const char* message) {
        ++imgui_errors;
        fmt::print(stderr, "[imgui-error] {}\n", message);
    };
    // ImGui's default would start a browser from a test. The window sets its own.
    ImGui::GetPlatformIO().Platform_OpenInShellFn = nullptr;
    fonts_ = add_fonts();
}

Canvas::~Canvas() {
    ImGui::DestroyContext(imgui_);
}

void Canvas::make_current() const {
    ImGui::SetCurrentContext(imgui_);
}

void Canvas::begin_frame() {
    make_current();
    const ThemeKind usual = display.preferences.theme;
    theme = (display.embedding ? display.embedding->theme.value_or(usual) : usual) == ThemeKind::light
                ? &light_theme()
                : &dark_theme();
    apply_style(*this);
    log = {};
    pointed.reset();
    is_animating = false;
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
    // No background: the painter clears to the page colour, which is cheaper on a software driver.
    ImGui::Begin("page", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
}

void Canvas::end_frame() {
    make_current();
    ImGui::End();
    ImGui::Render();
    activated_.clear();
}

Color Canvas::resolve(const Paint& paint, float opacity) const {
    Color value = theme->of(paint);
    value.a = static_cast<uint8_t>(value.a * opacity);
    return value;
}

ImU32 Canvas::color(const Paint& paint, float opacity) const {
    const Color value = resolve(paint, opacity);
    return IM_COL32(value.r, value.g, value.b, value.a);
}

float Canvas::line_height(TextStyle style) const {
    const bool is_enlarged = display.is_presenting && !style.in_picture;
    const float least_here = is_enlarged                      ? styles::body.size
                             : is_narrow && !style.in_picture ? least_narrow_text
                                                              : 0;
    return px(std::max({style.size, least_text, least_here}));
}

// Code is left alone, because it is the text that ran.
std::string_view Canvas::reworded(TextStyle style, std::string_view text) const {
    if (!rewordings || rewordings->empty() || style.face == Face::code) return text;
    const auto found = rewordings->find(label_key(text));
    return found != rewordings->end() ? found->second : text;
}

void Canvas::note_label(ImVec2 at, ImVec2 size, TextStyle style, std::string_view text, Align align) {
    if (!rewordings || style.face == Face::code || names_a_source(text)) return;
    // A hidden label keeps a place, so that it can be clicked and brought back.
    size = ImMax(size, {line_height(style), line_height(style)});
    at.x -= size.x * static_cast<float>(align) / 2;
    if (std::string key = label_key(text); !key.empty())
        log.labels.push_back({std::move(key), {at, at + size}});
}

float Canvas::width_of(TextStyle style, std::string_view text) const {
    return exact_width(style, reworded(style, text));
}

float Canvas::exact_width(TextStyle style, std::string_view text) const {
    if (text.empty()) return 0;
    return font(style.face)
        ->CalcTextSizeA(line_height(style), FLT_MAX, 0, text.data(), text.data() + text.size())
        .x;
}

ImVec2 Canvas::measure(TextStyle style, std::string_view text) const {
    return {std::ceil(width_of(style, text)), line_height(style)};
}

void Canvas::text(ImVec2 at, TextStyle style, const Paint& paint, std::string_view text, Align align) {
    if (rewordings) note_label(at, measure(style, text), style, text, align);
    exact_text(at, style, paint, reworded(style, text), align);
}

void Canvas::exact_text(ImVec2 at, TextStyle style, const Paint& paint, std::string_view text, Align align) {
    if (text.empty()) return;
    const float height = line_height(style);
    const float em = height * em_share(style.face);
    log.texts.emplace_back(text);
    if (!style.in_picture) log.smallest_em = std::min(log.smallest_em, em);
    if (vector != nullptr) {
        vector->text({at.x, std::floor(at.y) + height * ascent_share(style.face)}, exact_width(style, text),
                     text, {em, style.face == Face::bold, style.face == Face::code}, resolve(paint, 1),
                     align);
    }
    const float width = exact_width(style, text);
    at.x -= width * static_cast<float>(align) / 2;
    ImRect visible(at, at + ImVec2(width, height));
    visible.ClipWithFull(ImGui::GetCurrentWindow()->ClipRect);
    log.text_boxes.emplace_back(log.texts.size() - 1, visible);
    note_if_pointed_at(at, style, text);
    ImGui::GetWindowDrawList()->AddText(font(style.face), height, ImFloor(at + ImVec2(0.5F, 0)), color(paint),
                                        text.data(), text.data() + text.size());
}

void Canvas::note_if_pointed_at(ImVec2 at, TextStyle style, std::string_view text) {
    const ImVec2 mouse = ImGui::GetMousePos() - at;
    if (mouse.x < 0 || mouse.y < 0 || mouse.y >= line_height(style) || !ImGui::IsWindowHovered()) return;
    const char* start = std::to_address(text.begin());
    const char* end = nullptr;
    font(style.face)->CalcTextSizeA(line_height(style), mouse.x, 0, start, start + text.size(), &end);
    if (end < start + text.size()) pointed = {std::string(text), static_cast<size_t>(end - start)};
}

void Canvas::text_in(const ImRect& box, TextStyle style, const Paint& paint, std::string_view label,
                     Align align) {
    const std::string_view text = reworded(style, label);
    log_dialog_text(box, style, text);
    const float smallest = style.size * 0.72F;
    while (exact_width(style, text) > box.GetWidth() && style.size > smallest) style.size -= 0.5F;
    std::string fitted(text);
    if (exact_width(style, text) > box.GetWidth()) {
        log.misfits.emplace_back(text);
        const char* end = nullptr;
        font(style.face)
            ->CalcTextSizeA(line_height(style), box.GetWidth() - exact_width(style, "…"), 0, text.data(),
                            text.data() + text.size(), &end);
        fitted.resize(end - std::to_address(text.begin()));
        fitted += "…";
    }
    const ImVec2 at(std::lerp(box.Min.x, box.Max.x, static_cast<float>(align) / 2),
                    box.GetCenter().y - line_height(style) / 2);
    if (rewordings) note_label(at, {exact_width(style, fitted), 0}, style, label, align);
    exact_text(at, style, paint, fitted, align);
}

void Canvas::fill(const ImRect& box, const Paint& paint, float rounding, float opacity) const {
    if (vector != nullptr) vector->rectangle(box_of(box), resolve(paint, opacity), rounding * scale);
    ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, color(paint, opacity), rounding * scale);
}

void Canvas::outline(const ImRect& box, const Paint& paint, float rounding, float thickness,
                     float opacity) const {
    if (vector != nullptr) vector->outline(box_of(box), resolve(paint, opacity), rounding * scale, thickness);
    ImGui::GetWindowDrawList()->AddRect(box.Min, box.Max, color(paint, opacity), rounding * scale, 0,
                                        thickness);
}

void Canvas::line(ImVec2 from, ImVec2 to, const Paint& paint, float thickness, float opacity) const {
    if (vector != nullptr) vector->line({from.x, from.y}, {to.x, to.y}, resolve(paint, opacity), thickness);
    const ImVec2 half(0.5F, 0.5F);  // ImGui adds this offset to a line's ends
    ImGui::GetWindowDrawList()->AddLine(from - half, to - half, color(paint, opacity), thickness);
}

void Canvas::disc(ImVec2 center, float radius, const Paint& paint, float opacity) const {
    if (vector != nullptr)
        vector->circle({center.x, center.y}, radius, resolve(paint, opacity), resolve(Ink::none, 0), 0);
    ImGui::GetWindowDrawList()->AddCircleFilled(center, radius, color(paint, opacity));
}

void Canvas::ring(ImVec2 center, float radius, const Paint& paint, float thickness, float opacity) const {
    constexpr int segments = 48;
    if (vector != nullptr)
        vector->circle({center.x, center.y}, radius, resolve(Ink::none, 0), resolve(paint, opacity),
                       thickness);
    ImGui::GetWindowDrawList()->AddCircle(center, radius, color(paint, opacity), segments, thickness);
}

void Canvas::ramp(const ImRect& box, const std::vector<Color>& colors) const {
    if (vector != nullptr) vector->ramp(box_of(box), colors);
    const float step = box.GetWidth() / static_cast<float>(colors.size() - 1);
    for (size_t i = 1; i < colors.size(); ++i) {
        const ImU32 left = color(colors[i - 1]);
        const ImU32 right = color(colors[i]);
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor({box.Min.x + (i - 1) * step, box.Min.y},
                                                            {box.Min.x + i * step, box.Max.y}, left, right,
                                                            right, left);
    }
}

void Canvas::image(const ImRect& box, const std::shared_ptr<const Image>& image, const ImRect& part) const {
    if (vector != nullptr) {
        Image cut({static_cast<int>(part.GetWidth()), static_cast<int>(part.GetHeight())});
        for (size_t i = 0; i < cut.values.size(); ++i)
            cut.values[i] = (*image)[{cut.pixel(i).x + static_cast<int>(part.Min.x),
                                      cut.pixel(i).y + static_cast<int>(part.Min.y)}];
        vector->image(box_of(box), cut);
    }
    const ImVec2 size(image->size.width, image->size.height);
    ImGui::GetWindowDrawList()->AddImage(textures_.id_of(image), box.Min, box.Max, part.Min / size,
                                         part.Max / size);
}

void Canvas::begin_clip(const ImRect& box) const {
    if (vector != nullptr) vector->begin_clip(box_of(box));
    ImGui::PushClipRect(box.Min, box.Max, true);
}

void Canvas::end_clip() const {
    if (vector != nullptr) vector->end_clip();
    ImGui::PopClipRect();
}

bool Canvas::is_activated(std::string_view id) {
    if (activated_ != id) return false;
    activated_.clear();
    return is_animating = true;
}

void Canvas::note_item(const std::string& id, const ImRect& box) {
    const ImGuiWindow& window = *ImGui::GetCurrentWindow();
    const ImRect room = window.Rect();
    ImRect seen = box;
    if (window.ScrollbarY) seen.ClipWithFull(room);
    log_item(id, seen);
    const bool too_wide = !window.ScrollbarX && (box.Min.x < room.Min.x - 1 || box.Max.x > room.Max.x + 1);
    const bool too_tall = !window.ScrollbarY && (box.Min.y < room.Min.y - 1 || box.Max.y > room.Max.y + 1);
    if (too_wide || too_tall) log.misfits.push_back(id);
}

int imgui_error_count() {
    return imgui_errors;
}

}  // namespace wg
