#include "window/image_clipboard.h"

namespace wg {

bool ImageClipboard::take_from(Ui& ui) {
    std::optional<std::string> png = std::exchange(ui.interaction.png_to_copy, std::nullopt);
    if (!png) return false;
    try {
        offer_ = write_(std::move(*png));
        ui.session->message = {"Copied the image to the clipboard."};
    } catch (const Error& error) {
        ui.session->message = {fmt::format("The image was not copied. {}", error.what()), true};
    }
    return true;
}

}  // namespace wg
