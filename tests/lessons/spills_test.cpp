#include "core/text.h"
#include "model/sm/occupancy.h"
#include "support/apis.h"
#include "support/driver.h"
#include "support/patterns.h"
#include "support/support.h"

namespace wg {
namespace {

TEST(Spills, SaysWhatItAssumedAndNamesNoCap) {
    EXPECT_THAT(main_of("spills", {}, "none").notes, ElementsAre(HasSubstr("compiled for sm_90")));
    EXPECT_THAT(main_of("spills", {{"max_registers", "8"}}).notes,
                ElementsAre(HasSubstr("does not accept a cap of 8")));
    EXPECT_THAT(main_of("spills").notes, IsEmpty());
    Driver driver("spills");
    EXPECT_THAT(driver.text(), HasSubstr("None"));
}

TEST(Spills, TheCompilerReportsWithNoGpu) {
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    const View free = main_of("spills", {}, "none");
    EXPECT_GT(metric(free, "registers"), 64) << "the sums alone are 8 × 8";
    EXPECT_EQ(metric(free, "spill_store_bytes"), 0);
    EXPECT_EQ(free.provenance->source, Source::measured);

    const View panel = panel_view("spills", "none", {{"max_registers", "40"}, {"tab", "sass"}});
    const View capped = main_of("spills", {{"max_registers", "40"}}, "none");
    EXPECT_EQ(metric(capped, "registers"), 40);
    EXPECT_GE(metric(capped, "stack_bytes"), (64 - 40) * 4);
    EXPECT_GT(metric(capped, "spill_store_bytes"), 0);
    const SourceFile& sass = first_block<Listing>(panel.body).shown;
    const std::vector<std::string> lines = split(sass.text, '\n');
    EXPECT_THAT(sass.changed_lines, Not(IsEmpty()));
    for (const int line : sass.changed_lines) EXPECT_THAT(lines.at(line), HasPattern("(^| )(LDL|STL)"));
}

}  // namespace
}  // namespace wg
