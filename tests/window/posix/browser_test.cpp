#include "platform/browser.h"

#include <sys/stat.h>

#include "support/support.h"
#include "support/with_variable.h"

namespace wg {
namespace {

TEST(Browser, GetsTheAddressAsOneArgument) {
    const Scratch scratch;
    // Reading a named pipe waits until the mock has written to it.
    ASSERT_EQ(mkfifo(scratch.path("arguments").c_str(), S_IRWXU), 0);
    const std::string mock = scratch.write("xdg-open", "#!/bin/sh\necho \"$# $1\" >\"${0%/*}/arguments\"\n");
    std::filesystem::permissions(mock, std::filesystem::perms::owner_all);
    const std::string address = "https://example.invalid/a;b?c=$HOME&d='e'#f";
    {
        const WithVariable path("PATH", scratch.path());
        open_in_browser(address);
    }
    EXPECT_EQ(run_command({"timeout", "120", "cat", scratch.path("arguments")}).out, "1 " + address + "\n");
}

TEST(Browser, OpensOnlyWebPagesAndSaysWhenItCannot) {
    const Scratch empty;
    const WithVariable path("PATH", empty.path());
    for (const char* text : {"file:///notes.txt", "notes.txt", "--help", "", "https://a b", "https://a\"b"})
        EXPECT_THROW(open_in_browser(text), InputError) << text;
    EXPECT_THAT([] { open_in_browser("http://example.invalid/"); },
                testing::ThrowsMessage<DeviceError>(
                    HasSubstr("Cannot start xdg-open to show http://example.invalid/")));
}

}  // namespace
}  // namespace wg
