#include "ui/blocks/picture_mouse.h"

#include "core/text.h"
#include "scene/catalogue.h"
#include "scene/framing.h"
#include "ui/kit/widgets.h"

namespace wg {
namespace {

namespace keys = picture_keys;

constexpr float zoom_per_notch = 1.35F;
constexpr float degrees_per_pixel = 0.35F;

// An automatic distance first becomes the distance and shift that it stood for, so the model does not jump.
void move_closer(Session& session, ImVec2 image_size, float notches) {
    const Settings& settings = session.settings();
    Assignments changes;
    double distance = number_setting(settings, keys::distance);
    if (distance == automatic_distance) {
        if (session.main_stale_seconds() > 0) return;  // the model may still be loading
        const std::optional<ImportedModel> model = model_file_of(settings.get(settings.model_spec()->key));
        const Framing framing =
            model ? tight_framing(*model->mesh, settings.get("up") == "z",
                                  {static_cast<int>(image_size.x), static_cast<int>(image_size.y)})
                  : Framing();
        distance = framing.distance;
        changes[keys::shift] =
            points_text({points_setting(settings, keys::shift).front() - ImVec2(0, framing.lift)});
    }
    const SettingType& range = settings.spec(keys::distance).type;
    changes[keys::distance] =
        fmt::format("{:.3g}", std::clamp(distance * std::pow(0.9, notches), range.min, range.max));
    session.set(changes);
}

void handle_wheel(Ui& ui, const Picture& picture, const Magnifier& magnifier) {
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
    if (io.MouseWheel == 0) return;
    if (io.KeyCtrl && picture.orbits)
        return ui.session->attempt([&] { move_closer(*ui.session, magnifier.size, io.MouseWheel); });
    ui.session->set(magnifier.holding(magnifier.to_image(io.MousePos), io.MousePos,
                                      magnifier.zoom * std::pow(zoom_per_notch, io.MouseWheel)));
}

void handle_drag(Ui& ui, const Picture& picture, const Magnifier& magnifier, bool with_left_button) {
    const ImGuiIO& io = ImGui::GetIO();
    const Settings& settings = ui.session->settings();
    if (io.MouseDelta == ImVec2(0, 0)) return;
    const bool moves_camera = picture.orbits && (magnifier.zoom == 1 || (io.KeyCtrl && with_left_button));
    if (!moves_camera) {
        // Start from the unrounded focus, or a slow drag would lose its fractions of a pixel.
        const ImVec2 half_view =
            ImMin(magnifier.viewport.GetSize() / (magnifier.size * magnifier.pixel) / 2, {0.5F, 0.5F});
        const ImVec2 focus =
            ImClamp(points_setting(settings, keys::focus).front(), half_view, ImVec2(1, 1) - half_view);
        ui.session->set(magnifier.holding(focus * magnifier.size,
                                          magnifier.viewport.GetCenter() + io.MouseDelta, magnifier.zoom));
    } else if (with_left_button && !io.KeyShift) {
        ui.session->set(orbited(settings, io.MouseDelta * (degrees_per_pixel / ui.scale)));
    } else {
        const float distance = number_setting(settings, keys::distance);
        const float radii_per_pixel =
            2 * (distance == automatic_distance ? 1 : distance) / (magnifier.size.y * magnifier.pixel);
        const ImVec2 shift = points_setting(settings, keys::shift).front() + io.MouseDelta * radii_per_pixel;
        ui.session->set({{keys::shift, points_text({ImClamp(shift, {-100, -100}, {100, 100})})}});
    }
}

void handle_corners(Ui& ui, const Magnifier& magnifier) {
    std::vector<ImVec2> corners = points_setting(ui.session->settings(), keys::corners);
    for (size_t i = 0; i < corners.size(); ++i) {
        const ImVec2 at = magnifier.origin + corners[i] * magnifier.size * magnifier.pixel;
        ImRect grip(at - ui.px(14, 14), at + ui.px(14, 14));
        if (!grip.Overlaps(magnifier.viewport)) continue;
        grip.ClipWithFull(magnifier.viewport);
        hit_area(ui, fmt::format("corner/{}", i), grip, 0);
        if (ImGui::IsItemHovered() || ImGui::IsItemActive())
            ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
        if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) continue;
        const ImVec2 mouse = ImClamp(ImGui::GetMousePos(), magnifier.viewport.Min, magnifier.viewport.Max);
        corners[i] = ImClamp(magnifier.to_image(mouse) / magnifier.size, {0, 0}, {1, 1});
        ui.session->set({{keys::corners, points_text(corners)}});
    }
}

}  // namespace

void handle_picture_mouse(Ui& ui, const Picture& picture, const Magnifier& magnifier) {
    ImGui::SetNextItemAllowOverlap();
    const bool released = hit_area(ui, picture.id, magnifier.viewport,
                                   ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                                       ImGuiButtonFlags_MouseButtonMiddle);
    ui.log_item(picture.id + "/image",
                {magnifier.origin, magnifier.origin + magnifier.size * magnifier.pixel});
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemHovered()) handle_wheel(ui, picture, magnifier);
    for (const int button : {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
        if (ImGui::IsItemActive() && ImGui::IsMouseDragging(button))
            handle_drag(ui, picture, magnifier, button == ImGuiMouseButton_Left);
    }
    const bool was_drag =
        io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] >= io.MouseDragThreshold * io.MouseDragThreshold;
    if (released && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !was_drag) {
        const ImVec2 at = ImFloor(magnifier.to_image(io.MousePos));
        const bool inside = ImRect({0, 0}, magnifier.size).Contains(at);
        ui.session->set({{keys::pick, inside ? fmt::format("{:.0f},{:.0f}", at.x, at.y) : "auto"}});
    }
    if (picture.has_corners) handle_corners(ui, magnifier);
}

std::string mouse_hint(const Ui& ui, const Picture& picture, const Magnifier& magnifier) {
    if (magnifier.zoom > 1) return "Drag to pan";
    const char* zooming = ui.display.abilities.has_touch ? "pinch to zoom" : "scroll to zoom";
    // A recording has only one camera position, so it cannot orbit unless the model takes over.
    const bool is_fixed = picture.provenance && picture.provenance->source == Source::recorded &&
                          !ui.shown.state.devices.graphics.prefers_nvidia();
    if (is_fixed || (!picture.has_corners && !picture.orbits)) return capitalized(zooming);
    return fmt::format("{} · {}", picture.has_corners ? "Drag a corner" : "Drag to orbit", zooming);
}

}  // namespace wg
