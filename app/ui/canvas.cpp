#include "ui/canvas.h"

#include <implot.h>

#include <atomic>

#include "platform/system.h"

namespace wg {
namespace {

std::atomic<int> imgui_errors = 0;

ImFont* add_font(const char* name, bool merge = false) {
    const std::filesystem::path file = data_path(fmt::format("fonts/{}.ttf", name));
    if (!std::filesystem::exists(file))
        throw DeviceError("The font '{}' is missing. Install Warpglass again.", file.string());
    ImFontConfig config;
    config.MergeMode = merge;
    return ImGui::GetIO().Fonts->AddFontFromFileTTF(file.string().c_str(), 0, &config);
}

// Plex Sans lacks some symbols, which Source Code Pro has.
ImFont* add_text_font(const char* name) {
    add_font(name);
    return add_font("SourceCodePro-Regular", true);
}

void apply_style(const Canvas& canvas) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.FontSizeBase = canvas.px(styles::body.size);
    style.WindowPadding = canvas.px(12, 10);
    style.FramePadding = canvas.px(10, 6);
    style.ItemSpacing = {0, 0};
    style.WindowBorderSize = 0;
    style.PopupBorderSize = 1;
    style.FrameRounding = style.GrabRounding = style.ScrollbarRounding = canvas.px(6);
    style.PopupRounding = style.WindowRounding = canvas.px(8);
    style.ScrollbarSize = canvas.px(10);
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

Canvas::Canvas(Session& shown, Textures& painters_textures)
    : session(shown), textures(painters_textures), imgui_(ImGui::CreateContext()) {
    ImGui::SetCurrentContext(imgui_);
    implot_ = ImPlot::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    io.ConfigErrorRecoveryEnableAssert = false;
    imgui_->ErrorCallback = [](ImGuiContext*, void*, const char* message) {
        ++imgui_errors;
        fmt::print(stderr, "[imgui-error] {}\n", message);
    };
    fonts_ = {add_text_font("IBMPlexSans-Regular"), add_text_font("IBMPlexSans-SemiBold"),
              add_font("SourceCodePro-Regular")};
}

Canvas::~Canvas() {
    ImPlot::DestroyContext(implot_);
    ImGui::DestroyContext(imgui_);
}

void Canvas::make_current() const {
    ImGui::SetCurrentContext(imgui_);
    ImPlot::SetCurrentContext(implot_);
}

void Canvas::begin_frame() {
    make_current();
    apply_style(*this);
    log = {};
    is_animating = false;
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
    // The painter clears to the page's colour, which costs a software driver less than filling it.
    ImGui::Begin("page", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
}

void Canvas::end_frame() {
    make_current();
    ImGui::End();
    ImGui::Render();
}

ImU32 Canvas::color(const Paint& paint, float opacity) const {
    const Color value = theme->of(paint);
    return IM_COL32(value.r, value.g, value.b, static_cast<int>(value.a * opacity));
}

ImVec2 Canvas::measure(TextStyle style, std::string_view text, float wrap_width) const {
    if (text.empty()) return {0, px(style.size)};
    const ImVec2 size =
        font(style.face)
            ->CalcTextSizeA(px(style.size), FLT_MAX, wrap_width, text.data(), text.data() + text.size());
    return {std::ceil(size.x), size.y};
}

void Canvas::text(ImVec2 at, TextStyle style, const Paint& paint, std::string_view text, float wrap_width) {
    if (text.empty()) return;
    log.texts.emplace_back(text);
    ImGui::GetWindowDrawList()->AddText(font(style.face), px(style.size), ImFloor(at), color(paint),
                                        text.data(), text.data() + text.size(), wrap_width);
}

void Canvas::text_in(const ImRect& box, TextStyle style, const Paint& paint, std::string_view text,
                     Align align) {
    const float smallest = style.size * 0.72F;
    while (measure(style, text).x > box.GetWidth() && style.size > smallest) style.size -= 0.5F;
    std::string shown(text);
    if (measure(style, text).x > box.GetWidth()) {
        log.misfits.emplace_back(text);
        const char* end = nullptr;
        font(style.face)
            ->CalcTextSizeA(px(style.size), box.GetWidth() - measure(style, "…").x, 0, text.data(),
                            text.data() + text.size(), &end);
        shown.resize(end - std::to_address(text.begin()));
        shown += "…";
    }
    const ImVec2 room = box.GetSize() - measure(style, shown);
    const float share = align == Align::left ? 0.0F : align == Align::center ? 0.5F : 1.0F;
    this->text(box.Min + ImVec2(room.x * share + 0.5F, room.y / 2), style, paint, shown);
}

void Canvas::fill(const ImRect& box, const Paint& paint, float rounding, float opacity) const {
    ImGui::GetWindowDrawList()->AddRectFilled(box.Min, box.Max, color(paint, opacity), rounding * scale);
}

void Canvas::note_item(const std::string& id, const ImRect& box) {
    log.items[id] = box;
    const ImGuiWindow& window = *ImGui::GetCurrentWindow();
    const ImRect room = window.Rect();
    const bool too_wide = !window.ScrollbarX && (box.Min.x < room.Min.x - 1 || box.Max.x > room.Max.x + 1);
    const bool too_tall = !window.ScrollbarY && (box.Min.y < room.Min.y - 1 || box.Max.y > room.Max.y + 1);
    if (too_wide || too_tall) log.misfits.push_back(id);
}

int imgui_error_count() {
    return imgui_errors;
}

}  // namespace wg
