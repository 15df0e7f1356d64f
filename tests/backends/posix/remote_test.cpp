// These tests start the server with a POSIX shell's commands instead of ssh.
#include <csignal>
#include <fstream>

#include "backends/remote/remote.h"
#include "core/files.h"
#include "core/text.h"
#include "core/version.h"
#include "platform/system.h"
#include "support/draws.h"
#include "support/driver.h"
#include "support/waiting.h"

namespace wg {
namespace {

using namespace std::chrono_literals;

std::string program() {
    return shell_word(warpglass_program().string());
}

// Returns a server command that appends its process id to a file each time it starts.
std::string logged_server(const Scratch& scratch) {
    return fmt::format("echo $$ >>{}; exec {}", shell_word(scratch.path("started")), program());
}

std::vector<std::string> servers_started(const Scratch& scratch) {
    return split(trim(read_file(scratch.path("started"), "log")), '\n');
}

TEST(Remote, DrawsTheReferenceCasesThroughALoginBannerAndALineBufferedLink) {
    Remote remote(
        fmt::format(
            "echo Welcome; printf 'no line end'; link() {{ {} \"$@\" | LC_ALL=C stdbuf -oL sed ''; }}; link",
            program()),
        local_backends());
    const auto device = remote.open_draws(parse_graphics("vulkan"), {});
    EXPECT_EQ(device->info().provenance, vulkan_info().provenance);
    for (const RasterCase& each : raster_cases()) {
        const StageSummary summary = summarize(*device->draw(traced_draw(each.settings), {}).trace);
        EXPECT_EQ(summary.working_lanes, each.fragments);
        EXPECT_EQ(summary.working_lanes + summary.helper_lanes, 4 * each.quads);
    }
}

TEST(Remote, ASceneTravelsOnceAndCompressed) {
    const Scratch scratch;
    const std::string log = scratch.path("sent");
    Remote remote(fmt::format("link() {{ tee {} | {} \"$@\"; }}; link", shell_word(log), program()),
                  local_backends());
    const auto device = remote.open_draws(parse_graphics("vulkan"), {});
    const DrawRequest request = traced_draw({{"detail", "16"}, {"size", "32x24"}});
    device->draw(request, {});
    const uintmax_t first = std::filesystem::file_size(log);
    EXPECT_LT(first, request.mesh->vertices.size() * sizeof(Vertex));
    device->draw(traced_draw({{"detail", "16"}, {"size", "32x24"}, {"yaw", "40"}}), {});
    EXPECT_LT(std::filesystem::file_size(log) - first, first / 20);
}

TEST(Remote, OneThatCannotBeUsedIsReportedAndRecordingsAnswer) {
    for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
             {"exit 255;", "exited with status 255 before Warpglass answered"},
             {"no-such-program", "'ssh gpu-server .local/bin/warpglass'"},
             {"echo Warpglass link 0.0.1; true",
              fmt::format("The server has Warpglass 0.0.1 and this is {}", version())},
             {fmt::format("printf 'Warpglass link {}\\r\\n'; true", version()), "on a terminal"},
             {fmt::format("echo Warpglass link {}; echo not a message; true", version()),
              "not a Warpglass message"},
             {"yes", "not from Warpglass"}}) {
        const Ran ran = run_warpglass({"measure", "ids", "--csv", "--remote", command});
        EXPECT_EQ(ran.status, 0);
        EXPECT_THAT(ran.err, AllOf(HasSubstr(cause), HasSubstr("Going on from recordings")));
        EXPECT_THAT(ran.out, AllOf(HasSubstr("ids,sms_seen,4,,recorded"), Not(HasSubstr("measured"))));
    }
    EXPECT_EQ(run_warpglass({"measure", "ids", "--remote", "false", "--compute", "cuda"}).status, 1)
        << "a named device never falls back";
    EXPECT_THAT(run_warpglass({"doctor", "--remote", "false"}).out,
                HasSubstr("The server: The link through 'false' failed"));
    EXPECT_THAT(run_warpglass({"doctor", "--remote", program()}).out,
                AllOf(HasSubstr("on the server"), HasSubstr("live · ")));
}

TEST(Remote, AServerOnATerminalSaysSoAtOnce) {
    if (run_command({"sh", "-c", "command -v script"}).status != 0)
        GTEST_SKIP() << "needs util-linux's script";
    // As with ssh -tt, this terminal does not add carriage returns.
    Remote remote(fmt::format("script -qec {} /dev/null; true",
                              shell_word("stty -opost; timeout --foreground 20 " + program() + " serve")),
                  local_backends());
    EXPECT_THAT(error_of<LinkLost>([&] { remote.open_draws(parse_graphics("vulkan"), {}); }),
                HasSubstr("on a terminal"));
}

bool is_running(const std::string& id) {
    std::string line;
    return std::getline(std::ifstream("/proc/" + id + "/stat"), line) && line.at(line.rfind(')') + 2) != 'Z';
}

TEST(Remote, ACommandThatIgnoresItsStreamsEndsWithAKilledClient) {
    const Scratch scratch;
    // Acts like an ssh that waits for a password, but also ignores SIGTERM and runs as a grandchild.
    const std::string stuck =
        fmt::format("trap '' TERM; echo $PPID $$ >{0}.part; mv {0}.part {0}; exec sleep 300",
                    shell_word(scratch.path("started")));
    const ChildProcess client({warpglass_program().string(), "measure", "ids", "--remote",
                               fmt::format("sh -c {} | cat; true", shell_word(stuck))});
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(scratch.path("started")); }));
    const std::vector<std::string> started = split(servers_started(scratch).at(0), ' ');
    ASSERT_TRUE(std::ranges::all_of(started, is_running));
    kill(child_processes().at(0), SIGKILL);
    EXPECT_TRUE(eventually([&] { return std::ranges::none_of(started, is_running); }));
}

TEST(Remote, ABusyWorkerEndsWhenNobodyWaitsForIt) {
    // The probe's child opens its channel as a worker does, and then sleeps for an hour.
    const Ran ran = run_command({"bash", "-c", R"(timeout 60 "$0" hang | true; exit "${PIPESTATUS[0]}")",
                                 program_path("platform_probe").string()});
    EXPECT_EQ(ran.status, 0);
}

TEST(Remote, ASilentLinkCountsAsDropped) {
    const Scratch scratch;
    Remote remote(logged_server(scratch), local_backends(), 3s);
    const auto device = remote.open_draws(parse_graphics("vulkan"), {});
    kill(std::stoi(servers_started(scratch).at(0)), SIGSTOP);
    EXPECT_THAT(error_of<LinkLost>([&] { device->draw(traced_draw({}), {}); }),
                HasSubstr("dropped. The worker gave no answer"));
}

TEST(Remote, TheWindowTimesOnDemandSurvivesADropAndConnectsAgain) {
    const Scratch scratch;
    Driver driver("divergence", "auto", "vulkan", {1600, 900}, 1,
                  std::make_shared<Remote>(logged_server(scratch), local_backends()));
    const ViewPtr timed = driver.session().panel().view;
    std::this_thread::sleep_for(2500ms);  // longer than a local panel waits between timings
    driver.settle();
    EXPECT_EQ(driver.session().panel().view, timed);
    driver.click("time_again");
    EXPECT_NE(metric(driver.panel(), "kernel_ms"), metric(*timed, "kernel_ms"));
    ASSERT_EQ(servers_started(scratch).size(), 1U) << "draws and kernels share one login";

    kill(std::stoi(servers_started(scratch).at(0)), SIGKILL);
    driver.click("align");
    EXPECT_THAT(driver.text(), AllOf(HasSubstr("dropped"), HasSubstr("Going on from recordings")));
    EXPECT_EQ(driver.setting("align"), "on");
    EXPECT_EQ(driver.view().provenance->source, Source::recorded);
    EXPECT_EQ(driver.panel().provenance->source, Source::recorded);
    driver.session().open_file(test_file("reference/scenes/pair.obj"));
    driver.settle();
    EXPECT_EQ(driver.view().provenance->source, Source::modelled);

    driver.click("reconnect");
    EXPECT_EQ(driver.view().provenance->source, Source::measured);
    EXPECT_EQ(servers_started(scratch).size(), 2U);
}

}  // namespace
}  // namespace wg
