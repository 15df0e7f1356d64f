#include "core/web/page.h"
#include "platform/system.h"
#include "platform/web/fibers.h"
#include "prebuilt/prebuilt_backends.h"
#include "scene/import/import.h"
#include "window/web/exports.h"

namespace wg {
namespace {

// Never destroyed: the page's events use it after main() has returned.
WebWindow* only_window = nullptr;

void open_window() {
    const DeviceChoice chosen{parse_graphics("nvidia")};
    only_window =
        new WebWindow({opening_state(*course_order().front(), chosen)},
                      prebuilt_backends(std::make_shared<CodeStore>(data_path("prebuilt"))), chosen);
}

}  // namespace

WebWindow& web_window() {
    return *only_window;
}

}  // namespace wg

// NOLINTNEXTLINE(bugprone-exception-escape): the page reports whatever leaves main()
int main() {
    try {
        wg::set_model_importer(wg::import_model);
        wg::run_long_work_on_fibers();
        wg::open_window();
        return 0;
    } catch (const std::exception& error) {
        wg::call_page("showFailure", std::string(error.what()));
        return 1;
    }
}
