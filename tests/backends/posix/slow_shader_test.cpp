#include <csignal>

#include "core/text.h"
#include "platform/process.h"
#include "platform/system.h"
#include "support/support.h"

namespace wg {
namespace {

TEST(SlowShader, ACommandLogsItsProgressAndLeavesNoWorkerAfterASignal) {
    if (!vulkan_info().provenance.on_cpu) GTEST_SKIP() << "only a software driver is slow enough";
    constexpr std::chrono::seconds patience(60);
    std::string text = "void mainImage(out vec4 c, vec2 p) {\nfloat x = p.x;\n";
    for (int line = 0; line < 8000; ++line) text += "x = sin(cos(sin(cos(x))));\n";
    const Scratch scratch;
    const std::string file = scratch.write("slow.glsl", text + "c = vec4(x);\n}\n");
    for (const int number : {SIGTERM, SIGINT}) {
        std::signal(number, SIG_DFL);  // a shell makes its background jobs ignore SIGINT
        const ChildProcess command(
            shell_command(fmt::format("exec {} measure {} --graphics vulkan 2>&1",
                                      shell_word(warpglass_program().string()), shell_word(file))));
        EXPECT_THAT(command.channel().receive_line({}, patience).value_or(""),
                    HasSubstr("Compiling and running the shader: "));
        kill(child_processes().at(0), number);
        // The worker has the same standard error, so the channel closes only when it has ended too.
        EXPECT_EQ(command.channel().receive_line({}, patience), std::nullopt);
    }
}

}  // namespace
}  // namespace wg
