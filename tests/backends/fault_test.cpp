// When the machine fails, Warpglass must recover or report the cause, and must damage no file.
#include "backends/worker/worker_device.h"
#include "core/task.h"
#include "platform/system.h"
#include "support/driver.h"
#include "support/vulkan_faults.h"
#include "support/waiting.h"

namespace wg {
namespace {

void expect_it_draws_again(Driver& driver) {
    driver.session().set({{"scene", "screen"}, {"size", "32x24"}});
    driver.settle();
    EXPECT_EQ(driver.session().message.text, "");
    EXPECT_EQ(metric(driver.view(), "fragments"), 32 * 24);
    EXPECT_EQ(driver.view().provenance->source, Source::measured);
}

TEST(Faults, ALostVulkanDeviceIsNamedAndOpenedAgain) {
    Driver driver("quads", "vulkan");
    loses_device = true;
    driver.session().set({{"scene", "disc"}});
    driver.settle();
    EXPECT_THAT(driver.text(), HasSubstr("device was lost"));
    EXPECT_EQ(driver.setting("scene"), "knot");
    expect_it_draws_again(driver);
}

TEST(Faults, RunningOutOfGpuMemoryIsNamedAndTheNextDrawWorks) {
    Driver driver("quads", "vulkan");
    has_no_memory = true;
    driver.session().set({{"size", "8192x8192"}});
    EXPECT_TRUE(eventually([&] { return driver.session().poll() && driver.session().message.is_error; }));
    has_no_memory = false;
    EXPECT_THAT(driver.session().message.text, HasSubstr("ran out of memory"));
    expect_it_draws_again(driver);
}

TEST(Faults, AWorkerKilledInTheMiddleOfARequestIsReplaced) {
    Driver driver("banks", "model", "vulkan");
    driver.session().toggle_timing();
    driver.settle();
    const std::vector<int> workers = child_processes();
    ASSERT_EQ(workers.size(), 1U);
    // Stop the worker first, so that the request is sent but cannot be answered.
    suspend_process(workers[0]);
    driver.session().set({{"padding", "3"}});
    EXPECT_TRUE(eventually([&] {
        driver.frame();
        return driver.session().panel_stale_seconds() >= 0.5;
    }));
    kill_process(workers[0]);
    driver.settle();
    EXPECT_THAT(driver.session().panel_message.text, HasSubstr("restarted"));
    EXPECT_EQ(driver.session().panel().job.settings.get("padding"), "3");
    EXPECT_EQ(driver.panel().provenance->source, Source::measured);
}

TEST(Faults, AWorkerThatNeverStartsCanBeCancelled) {
    const std::stop_source stop;
    stop.request_stop();
    const TaskScope scope(stop.get_token());
    EXPECT_THROW(WorkerDevice({program_path("platform_probe").string(), "hang"}, {}), Cancelled);
    EXPECT_THAT(child_processes(), IsEmpty());
}

TEST(Faults, EveryLessonComesBackFromAWindowOfNoSize) {
    Driver driver("ids", "model", "recorded");
    for (const Lesson& lesson : lessons()) {
        driver.session().open_lesson(lesson);
        driver.settle();
        const std::string before = driver.text();
        for (const Extent size : {Extent{0, 0}, {1, 1}, {1600, 0}, {1600, 900}}) {
            driver.size() = size;
            driver.press(ImGuiKey_F5);
        }
        EXPECT_EQ(driver.text(), before) << lesson.name;
    }
}

}  // namespace
}  // namespace wg
