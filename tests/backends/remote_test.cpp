// These tests start the server with a local command instead of ssh.
#include "backends/remote/remote.h"

#include "core/text.h"
#include "platform/system.h"
#include "support/draws.h"
#include "support/driver.h"

namespace wg {
namespace {

std::string local_server() {
    const std::string path = warpglass_program().string();
    return on_windows ? '"' + path + '"' : shell_word(path);
}

TEST(Remote, EveryLessonCountsWhatItDoesLocally) {
    BlockingSession there(std::make_shared<Remote>(local_server(), local_backends()));
    BlockingSession here(local_backends());
    for (const Lesson& lesson : lessons()) {
        if (lesson.needs_cuda) continue;
        State state = opening_state(lesson, {parse_graphics("vulkan"), parse_compute("vulkan")});
        if (state.settings.has("sort")) state.settings.set("sort", "on");
        const Results remote = there.results_of(state);
        const Results local = here.results_of(state, true, false);
        for (const Metric& each : local.main->metrics) {
            if (each.name != "fragments" && each.name != "samples_passed" && each.name != "divergent_share")
                continue;
            EXPECT_NEAR(metric(*remote.main, each.name), each.value, 1e-3) << lesson.name;
        }
        if (!lesson.has_panel) continue;
        EXPECT_GT(metric(*remote.panel, "kernel_ms"), 0) << lesson.name;
        EXPECT_EQ(remote.panel->provenance->source, Source::measured);
    }
}

TEST(Remote, AnAbandonedRequestLeavesTheLinkInStep) {
    Remote remote(local_server(), local_backends());
    const auto device = remote.open_draws(parse_graphics("vulkan"), {});
    const std::stop_source stopped;
    stopped.request_stop();
    device->draw(traced_draw({{"size", "8x8"}}), {});
    EXPECT_THROW(device->draw(traced_draw({{"size", "4096x4096"}}), stopped.get_token()), Cancelled);
    EXPECT_EQ(device->draw(traced_draw({{"size", "16x16"}}), {}).size, (Extent{16, 16}));
}

TEST(Remote, WithoutSshSaysHowToGetIt) {
    const Scratch empty;
    const WithVariable path("PATH", empty.path());
    Remote remote("ssh -V", local_backends());
    EXPECT_THAT(error_of<LinkLost>([&] { remote.open_draws(parse_graphics("vulkan"), {}); }),
                HasSubstr(on_windows ? "OpenSSH Client" : "openssh-client"));
}

}  // namespace
}  // namespace wg
