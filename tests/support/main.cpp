#include <gmock/gmock.h>

#include "backends/vulkan/instance.h"
#include "platform/system.h"
#include "scene/import/import.h"
#include "support/basics.h"
#include "support/system.h"
#include "ui/kit/canvas.h"

namespace {

// No test may cause a Vulkan validation message or an ImGui error.
class Strictness : public testing::EmptyTestEventListener {
    void OnTestStart(const testing::TestInfo& /*test*/) override { before_ = complaints(); }
    void OnTestEnd(const testing::TestInfo& /*test*/) override { EXPECT_EQ(complaints(), before_); }
    static int complaints() { return wg::vk::validation_message_count() + wg::imgui_error_count(); }

    int before_ = 0;
};

}  // namespace

int main(int count, char** words) {
    // Wine has no validation layer, and needs the display for itself.
    if (!wg::on_windows) {
        wg::set_variable("WARPGLASS_VALIDATE", "1");
        wg::set_variable("DISPLAY", std::nullopt);
        wg::set_variable("WAYLAND_DISPLAY", std::nullopt);
    }
    if (const auto layers = wg::data_path("layers"); std::filesystem::exists(layers))
        wg::set_variable("VK_ADD_LAYER_PATH", layers.string());
    wg::set_model_importer(wg::import_model);
    testing::InitGoogleMock(&count, words);
    testing::UnitTest::GetInstance()->listeners().Append(new Strictness);
    return RUN_ALL_TESTS();
}
