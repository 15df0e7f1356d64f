// The graphics libraries of a Linux distribution.
#include "platform/system.h"
#include "support/support.h"

namespace wg {
namespace {

TEST(Apis, WithoutVkd3dOrEglDoctorNamesThePackagesAndTheRestWorks) {
    const Scratch scratch;
    scratch.write("libvkd3d.so.1", "not a library");
    const auto without = [&](std::vector<std::string> words) {
        words.insert(words.begin(),
                     {"env", "LD_LIBRARY_PATH=" + scratch.path(),
                      "__EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent", warpglass_program().string()});
        return run_command(words);
    };
    if (!vulkan_info().provenance.on_cpu) GTEST_SKIP() << "hiding EGL can also stop a GPU's Vulkan driver";
    const Ran doctor = without({"doctor"});
    EXPECT_EQ(doctor.status, 0);
    EXPECT_THAT(doctor.out, AllOf(testing::ContainsRegex("OpenGL: .*libegl-mesa0"),
                                  testing::ContainsRegex("Direct3D 12: .*libvkd3d"), HasSubstr("live · ")));
    for (const char* device : {"opengl", "d3d12"})
        EXPECT_EQ(without({"measure", "quads", "--graphics", device}).status, 1);
}

// The package ships no Vulkan driver, and a distribution's may be years older than the one in the build.
TEST(Apis, TheSystemsLavapipeDrawsAndComputes) {
    const std::string driver = "/usr/share/vulkan/icd.d/lvp_icd.x86_64.json";
    if (!std::filesystem::exists(driver)) GTEST_SKIP() << "needs mesa-vulkan-drivers";
    const Ran ran =
        run_command({"env", "VK_DRIVER_FILES=" + driver, warpglass_program().string(), "measure", "quads",
                     "--preset", "three_pixels", "--graphics", "vulkan", "--compute", "vulkan", "--csv"});
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_THAT(ran.out, AllOf(HasSubstr("quads,quads,3,,measured"), HasSubstr("quads,kernel_ms,")));
}

}  // namespace
}  // namespace wg
