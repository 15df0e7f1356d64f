#include "instrument/ptx_paths.h"

#include "ptx/parse/parser.h"
#include "support/basics.h"

namespace wg {
namespace {

TEST(PtxPaths, AFileGetsItsPathBackAndItsHeadersKeepTheirs) {
    const std::string path = "C:\\Users\\存\\k.cu";
    // The first is what NVRTC on a Linux server writes.
    for (const std::string written :
         {R"(/home/me/C:\\Users\\\345\255\230\\k.cu)", R"(c:/users/\345\255\230/k.cu)"}) {
        const std::string text =
            with_exact_path("\t.file\t1 \"" + written + "\"\n\t.file\t2 \"C:/Users/k.h\"\n", path);
        EXPECT_THAT(ptx::parse_module(text).files,
                    ElementsAre(testing::Pair(1, path), testing::Pair(2, "C:/Users/k.h")));
        EXPECT_THAT(text, Not(HasSubstr("存")));
    }
}

}  // namespace
}  // namespace wg
