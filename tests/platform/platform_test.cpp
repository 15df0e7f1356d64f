#include "core/text.h"
#include "platform/system.h"
#include "support/basics.h"
#include "support/scratch.h"

namespace wg {
namespace {

TEST(Platform, OnThisSystem) {
    const WithVariable probed("PROBED", "存储体");
    const Ran ran = run_command({program_path("platform_probe").string()});
    EXPECT_EQ(ran.status, 0) << ran.err;
    const std::string out = replaced(ran.out, "\r", "");
    for (const char* line : {"words: same\n", "bytes: same\n", "gone: exited with status 7\n",
                             "stop: cancelled\n", "silence: The worker gave no answer in 1 seconds.\n",
                             "absent: Cannot start 'no-such-program': ", "shell: one\ntwo\n",
                             "library: 5 true\n", "has no function no_such_function",
                             "variable: 存储体 unset\n", "data: true\n", "folders: true true false\n"})
        EXPECT_THAT(out, HasSubstr(line));
    EXPECT_THAT(ran.err, HasSubstr("noise that must stay out"));
}

}  // namespace
}  // namespace wg
