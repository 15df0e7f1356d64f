#include <nlohmann/json.hpp>

#include "platform/system.h"
#include "support/support.h"

namespace wg {
namespace {

TEST(DoctorOnWindows, NamesTheSystemTheDllsAndWhereItLooked) {
    const Scratch scratch;
    std::filesystem::create_directory(scratch.path("bin"));
    const std::string damaged =
        std::filesystem::path(scratch.write("bin/nvrtc64_120_0.dll", "not a DLL")).make_preferred().string();
    const WithVariable toolkit("CUDA_PATH", scratch.path());
    const nlohmann::json report = nlohmann::json::parse(run_warpglass({"doctor", "ids", "--json"}).out);
    const nlohmann::json& machine = report.at("machine");
    EXPECT_THAT(machine.at("system").get<std::string>(), AllOf(HasSubstr("Windows "), HasSubstr(", build ")));
    EXPECT_THAT(machine.at("gpu_time_limit").get<std::string>(), HasSubstr("Tdr"));
    EXPECT_THAT(machine.at("d3d12_adapters").at(0).get<std::string>(), HasSubstr("driver"));
    EXPECT_THAT(machine.at("cuda_folders").get<std::vector<std::string>>(),
                Contains(scratch.path("bin/x64")));
    EXPECT_THAT(machine.at("unloadable").get<std::vector<std::string>>(), Contains(damaged));
    EXPECT_THAT(report.at("missing").dump(), HasSubstr("OpenGL through EGL"));
}

}  // namespace
}  // namespace wg
