// warpglass_prebuild FOLDER [LESSON...] writes what the page cannot make for itself: compiled code, and the
// recordings split by lesson. Code that the folder already has is not compiled again.
#include "backends/local_backends.h"
#include "core/parallel.h"
#include "core/text.h"
#include "lessons/catalogue.h"
#include "prebuilt/make/coverage.h"
#include "prebuilt/prebuilt_backends.h"
#include "session/view_evaluator.h"

namespace wg {
namespace {

void compile_lesson(const Lesson& lesson, const std::shared_ptr<CodeStore>& store) {
    const auto pool = std::make_shared<DevicePool>(prebuilt_backends(store, installed_backends()), say);
    const Coverage coverage = states_to_cover(lesson, pool);
    for (const Side side : {Side::main, Side::panel}) {
        if (side == Side::main && !coverage.has_main_code) continue;
        ViewEvaluator evaluator(side, pool);
        for (const State& state : coverage.states) {
            const Outcome outcome = evaluator.evaluate(job_of(state), {});
            if (outcome.error)
                throw DeviceError("{} with {}: {}", lesson.name, describe(state.settings.changes()),
                                  message_of(outcome.error));
        }
    }
    say(fmt::format("{}: compiled for {}{}", lesson.name, count_of(std::ssize(coverage.states), "state"),
                    coverage.is_whole ? "" : ", and left out the rest"));
}

void prebuild(const std::filesystem::path& folder, const std::vector<std::string>& only) {
    const auto store = std::make_shared<CodeStore>(folder / "code");
    for_each_task(lessons().size(), [&](size_t index) {
        const Lesson& lesson = lessons()[index];
        if (only.empty() || std::ranges::count(only, lesson.name) > 0) compile_lesson(lesson, store);
    });
    store->write();
    std::filesystem::remove_all(folder / "recordings");
    for (const std::string& name : shipped_recordings())
        split_recording(open_recording(name), folder / "recordings" / name);
}

}  // namespace
}  // namespace wg

int main(int count, char** words) {
    try {
        if (count < 2) throw wg::InputError("Usage: warpglass_prebuild FOLDER [LESSON...]");
        wg::prebuild(words[1], {words + 2, words + count});
        return 0;
    } catch (const std::exception& error) {
        wg::say(error.what());
        return 1;
    }
}
