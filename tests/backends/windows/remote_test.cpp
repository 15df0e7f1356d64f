// --remote through cmd.exe. A batch file stands in for ssh.
#include "backends/remote/remote.h"

#include "core/files.h"
#include "platform/system.h"
#include "support/draws.h"

namespace wg {
namespace {

TEST(RemoteOnWindows, CmdHandsSshItsQuotedWordsAndTheLinkCarriesADraw) {
    const Scratch scratch;
    std::filesystem::create_directory(scratch.path("my tools"));
    const std::string ssh =
        scratch.write("my tools/ssh.cmd", "@echo Welcome\r\n@echo %*>\"%WORDS%\"\r\n@\"%SERVER%\" serve\r\n");
    const WithVariable words("WORDS", scratch.path("words"));
    const WithVariable server("SERVER", warpglass_program().string());
    Remote remote(fmt::format(R"("{}" -i "my key" gpu-server warpglass)",
                              std::filesystem::path(ssh).make_preferred().string()),
                  local_backends());
    const auto device = remote.open_draws(parse_graphics("vulkan"), {});
    const RasterCase reference = raster_cases().front();
    EXPECT_EQ(summarize(*device->draw(traced_draw(reference.settings), {}).trace).working_lanes,
              reference.fragments);
    EXPECT_EQ(read_file(scratch.path("words"), "log"), "-i \"my key\" gpu-server warpglass serve\r\n");
}

TEST(RemoteOnWindows, ALinkThatFailsIsReportedAndRecordingsAnswer) {
    const Ran ran = run_warpglass({"measure", "ids", "--csv", "--remote", "exit 255 & rem"});
    EXPECT_EQ(ran.status, 0);
    EXPECT_THAT(ran.err, HasSubstr("exited with status 255 before Warpglass answered"));
    EXPECT_THAT(ran.out, HasSubstr("ids,sms_seen,4,,recorded"));
}

}  // namespace
}  // namespace wg
