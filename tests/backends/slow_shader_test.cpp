// A driver can take minutes to compile a shader.
#include "support/driver.h"
#include "support/waiting.h"

namespace wg {
namespace {

TEST(SlowShader, TheWindowSaysWhatItWaitsForAndCancelEndsTheWorker) {
    Driver driver("shader", "vulkan");
    driver.settle();
    const std::vector<int> workers = child_processes();
    ASSERT_EQ(workers.size(), 1U);
    suspend_process(workers[0]);  // it stands for a driver that is busy
    driver.session().set({{"source", "julia"}});
    ASSERT_TRUE(eventually([&] {
        driver.frame();
        return driver.session().main_stale_seconds() > 1.5;
    }));
    driver.frame();
    EXPECT_THAT(driver.text(), HasSubstr("Compiling and running the shader"));
    driver.click("progress/cancel");
    EXPECT_TRUE(eventually([] { return child_processes().empty(); }));
    driver.settle();
    EXPECT_EQ(driver.setting("source"), "spheres");

    driver.session().set({{"source", "tiles"}});
    driver.settle();
    EXPECT_EQ(driver.setting("source"), "tiles");
    EXPECT_EQ(driver.view().provenance->source, Source::measured);
}

}  // namespace
}  // namespace wg
