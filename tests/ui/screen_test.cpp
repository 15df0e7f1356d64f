#include "core/text.h"
#include "support/driver.h"
#include "support/waiting.h"
#include "ui/blocks/magnifier.h"

namespace wg {
namespace {

ImVec2 at_pixel(Driver& driver, float x, float y) {
    const Extent size = first_block<Picture>(driver.view().body).image->size;
    return driver.in("picture/image", {(x + 0.5F) / size.width, (y + 0.5F) / size.height});
}

TEST(Screen, EveryChoiceUnderTheTitleCanBeClicked) {
    for (const Lesson& lesson : lessons()) {
        Driver driver(lesson.name, "auto", "auto");
        int clicked = 0;
        for (const SettingSpec& spec : lesson.defaults.specs()) {
            const bool is_shown = spec.placement == Placement::main || spec.placement == Placement::panel;
            if (!is_shown || !driver.session().settings().matters(spec)) continue;
            for (const Choice& choice : spec.type.choices) {
                const std::string id = spec.key + "=" + choice.value;
                // A menu must be opened before its choices can be clicked. Clicking a missing control throws.
                const bool is_in_menu = !driver.log().items.contains(id);
                if (is_in_menu && &choice != &spec.type.choices.front()) continue;
                if (is_in_menu) driver.click(spec.key);
                driver.click(id);
                ++clicked;
                EXPECT_EQ(driver.setting(spec.key), choice.value);
                EXPECT_EQ(driver.session().message.text + driver.session().panel_message.text, "") << id;
                EXPECT_THAT(driver.log().misfits, IsEmpty()) << id;
            }
        }
        EXPECT_GT(clicked, 0) << lesson.name;
    }
}

TEST(Screen, NothingIsClippedOrOverlapsAtAnySizeOrScale) {
    const std::vector<std::pair<Extent, float>> displays{{{1280, 720}, 1},  {{1280, 720}, 1.25},
                                                         {{1280, 1024}, 1}, {{1920, 1080}, 1.5},
                                                         {{3840, 2160}, 1}, {{3840, 2160}, 2}};
    for (const auto& [size, scale] : displays) {
        Driver driver("ids", "recorded", "recorded", size, scale);
        for (const Lesson& lesson : lessons()) {
            driver.open_lesson(lesson.name);
            for (size_t preset = 0; preset <= lesson.presets.size(); ++preset) {
                if (preset > 0) driver.click("try/" + lesson.presets[preset - 1].name);
                SCOPED_TRACE(fmt::format("{} preset {} at {}x{} and {}", lesson.name, preset, size.width,
                                         size.height, scale));
                driver.expect_tidy();
            }
        }
    }
}

TEST(Screen, ClickingAPixelInspectsItsWarp) {
    Driver driver("ids", "model:h200", "recorded");
    driver.click("try/tiles");
    driver.click(at_pixel(driver, 37, 58));
    EXPECT_EQ(driver.setting("pick"), "37,58");
    const std::vector<Pixel>& lit = first_block<Picture>(driver.view().body).lit;
    EXPECT_EQ(lit.size(), 32U);
    EXPECT_THAT(lit, AllOf(Contains(Pixel{36, 56}), Contains(Pixel{39, 63})));
    EXPECT_THAT(driver.text(), AllOf(HasSubstr("8 quads · 1 triangle"), HasSubstr("32 shade a pixel.")));
    EXPECT_THAT(first_block<Picture>(driver.panel().body).lit,
                AllOf(Contains(Pixel{32, 58}), Contains(Pixel{47, 59})));
}

TEST(Screen, TheLegendAndTheChartIsolateAnSm) {
    Driver driver("ids", "model:h200");
    driver.click("legend/60");
    EXPECT_EQ(driver.setting("isolate"), "60");
    driver.click("legend/60");
    EXPECT_EQ(driver.setting("isolate"), "none");
    driver.click("sm_chart/100");
    EXPECT_EQ(driver.setting("isolate"), "100");
}

TEST(Screen, ZoomHoldsThePixelUnderTheMouseAndDraggingPans) {
    Driver driver("ids");
    const ImVec2 mouse = ImFloor(at_pixel(driver, 300, 100));
    driver.scroll(mouse, 12);
    EXPECT_GT(number_setting(driver.session().settings(), "zoom"), 30);
    const float pixel = at_pixel(driver, 301, 100).x - at_pixel(driver, 300, 100).x;
    const ImVec2 held = at_pixel(driver, 300, 100);
    EXPECT_LT(std::hypot(held.x - mouse.x, held.y - mouse.y), pixel * 1.5F);
    driver.drag(mouse, mouse + ImVec2(-120, 80));
    EXPECT_NEAR(at_pixel(driver, 300, 100).x, held.x - 120, 3);
    EXPECT_EQ(driver.setting("pick"), "auto");
    driver.click("picture/reset");
    EXPECT_THAT(driver.session().settings().changes(), IsEmpty());
}

TEST(Screen, DraggingOrbitsAndMovesCorners) {
    Driver driver("ids");
    const double before = metric(driver.view(), "fragments");
    driver.drag(driver.in("picture"), driver.in("picture") + ImVec2(100, 0));
    EXPECT_NEAR(number_setting(driver.session().settings(), "yaw"), -18 + 35, 0.2);
    EXPECT_NE(metric(driver.view(), "fragments"), before);

    driver.click("scene");
    driver.click("scene=triangle");
    for (const auto& [corner, to] : {std::pair("corner/0", ImVec2(0.25F, 0.75F)),
                                     {"corner/1", {0.25F, 0.25F}},
                                     {"corner/2", {0.75F, 0.75F}}}) {
        driver.drag(driver.in(corner), driver.in("picture/image", to));
    }
    EXPECT_NEAR(metric(driver.view(), "fragments"), 480.0 * 360 / 8, 400);
}

TEST(Screen, SlidersSwitchesAndMore) {
    Driver driver("ids");
    driver.click(driver.in("detail", {0.01F, 0.5F}));
    EXPECT_EQ(driver.setting("detail"), "1");
    driver.click("wireframe");
    EXPECT_THAT(first_block<Picture>(driver.view().body).wireframe, Not(IsEmpty()));
    driver.click("more");
    driver.click("cull=back");
    driver.click("size");
    driver.type("size/typed", "100x50");
    EXPECT_EQ(driver.session().settings().changes(),
              (Assignments{{"detail", "1"}, {"wireframe", "on"}, {"cull", "back"}, {"size", "100x50"}}));
    driver.click("more");
    driver.click("reset");
    EXPECT_THAT(driver.session().settings().changes(), IsEmpty());
}

TEST(Screen, ReplayPlaysPausesAndScrubs) {
    Driver driver("ids");
    const auto replay = [&] { return number_setting(driver.session().settings(), "replay"); };
    driver.click("replay/play");
    for (int i = 0; i < 60; ++i) driver.frame();
    driver.click("replay/play");
    const float paused = replay();
    EXPECT_NEAR(paused, 1.0 / 8, 0.03);
    driver.settle();
    EXPECT_EQ(replay(), paused);
    driver.click("replay");
    EXPECT_NEAR(replay(), 0.5, 0.01);
}

TEST(Screen, TheHopperRecordingIsOfferedAndControlsSnapToIt) {
    Driver driver("ids");
    driver.click("Show the Hopper recording");
    EXPECT_EQ(driver.view().provenance->source, Source::recorded);
    driver.click(driver.in("detail", {0.95F, 0.5F}));
    EXPECT_EQ(driver.setting("detail"), "8");
    driver.click("more");
    driver.click("cull=back");
    driver.press(ImGuiKey_Escape);
    driver.click("Show the nearest");
    EXPECT_EQ(driver.setting("cull"), "none");
    EXPECT_EQ(metric(driver.view(), "sms_seen"), 4);
}

TEST(Screen, ThePickerOpensAModelAndABrokenOneLosesNothing) {
    const Scratch scratch;
    const std::string good = scratch.write("good ## 100%s.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scratch.write("broken.obj", "v 0 0 0\nf 1 2 3\n");
    Driver driver("ids");
    driver.click("try/model");
    driver.type("picker/path", scratch.path());
    driver.click("picker/good ## 100%s.obj");
    ASSERT_EQ(driver.setting("scene"), good);
    EXPECT_THAT(driver.text(), HasSubstr("good ## 100%s.obj"));
    driver.click("color=lane");
    const Settings before = driver.session().settings();
    const double fragments = metric(driver.view(), "fragments");

    driver.click("try/model");
    driver.click("picker/broken.obj");
    EXPECT_THAT(driver.text(), HasSubstr("broken.obj:2: this face refers to vertex '2'"));
    EXPECT_EQ(driver.session().settings(), before);
    EXPECT_EQ(metric(driver.view(), "fragments"), fragments);
    driver.click("message/close");
    EXPECT_THAT(driver.text(), Not(HasSubstr("broken.obj:2")));
}

TEST(Screen, BadSettingsFilesAndDevicesKeepTheLastGoodState) {
    Driver driver("ids");
    const std::vector<std::pair<std::function<void(Session&)>, std::string>> cases{
        {[](Session& session) { session.set({{"size", "huge"}}); }, "WIDTHxHEIGHT"},
        {[](Session& session) { session.open_file("gone.stl"); }, "No such file"},
        {[](Session& session) { session.open_file("notes.doc"); }, "Cannot open 'notes.doc'"},
        {[](Session& session) { session.perform({.graphics = "vulkan:99"}); }, "no device vulkan:99"},
        {[](Session& session) { session.perform({.compute = "vulkan:99"}); }, "no device vulkan:99"},
    };
    const State before = driver.session().state();
    for (const auto& [act, cause] : cases) {
        act(driver.session());
        driver.settle();
        EXPECT_THAT(driver.text(), AllOf(HasSubstr(cause), HasSubstr("Work per SM")));
        EXPECT_EQ(driver.session().settings(), before.settings);
        EXPECT_EQ(driver.session().state().devices, before.devices);
    }
}

TEST(Screen, CancellingGoesBackToWhatIsOnScreen) {
    Driver driver("ids");
    driver.session().set({{"size", "8192x8192"}, {"detail", "32"}});
    driver.session().cancel();
    driver.settle();
    EXPECT_THAT(driver.session().settings().changes(), IsEmpty());
    EXPECT_EQ(driver.session().message.text, "");
}

TEST(Screen, CancellingThePanelNeverLeavesItUnderOtherSettings) {
    Driver driver("banks", "model", "vulkan");
    driver.session().set({{"padding", "7"}});
    wait_until([&] { return driver.session().main_stale_seconds() == 0; });
    driver.session().cancel();
    driver.settle();
    EXPECT_EQ(driver.session().panel().job.settings, driver.session().settings());
    EXPECT_EQ(driver.session().main().job.settings, driver.session().settings());
}

TEST(Screen, ThePanelKeepsTimingAndTellsOfACrashedWorker) {
    Driver driver("ids");
    driver.click("compute");
    driver.click("compute=vulkan");
    EXPECT_THAT(driver.text(),
                AllOf(HasSubstr("The same in Vulkan compute"), HasSubstr("Every element checked")));
    kill_process(child_processes().at(0));
    const size_t timings = driver.session().timings().size();
    wait_until([&] {
        driver.frame();
        return driver.session().timings().size() >= timings + 3;
    });
    EXPECT_THAT(driver.text(),
                AllOf(HasSubstr(on_windows ? "exited with status 1 and was restarted"
                                           : "was ended by signal 9 (Killed) and was restarted"),
                      HasSubstr("per launch")));
}

TEST(Screen, ASliderOnARecordingCanGoBackToAuto) {
    Driver driver("quads", "model", "recorded");
    for (const char* threads : {"5", "0"}) {
        driver.session().set({{"threads", threads}});
        driver.settle();
        EXPECT_EQ(driver.setting("threads"), threads);
    }
}

TEST(Screen, DraggingARecordedPictureSaysWhyItStaysStill) {
    Driver driver("ids", "recorded");
    driver.drag(driver.in("picture/image"), driver.in("picture/image", {0.8F, 0.5F}));
    EXPECT_THAT(driver.session().settings().changes(), IsEmpty());
    EXPECT_THAT(driver.text(), HasSubstr("This is a recording"));
    // The message is above the picture, so it does not hide the metrics.
    EXPECT_LT(driver.in("message/close").y, driver.in("picture/image", {0, 0}).y);
}

TEST(Screen, ClickingARooflineDotChoosesItsKernel) {
    Driver driver("roofline", "model", "recorded");
    driver.click("roofline/kernel=tiled");
    EXPECT_EQ(driver.setting("kernel"), "tiled");
    driver.click("roofline/intensity=9, kernel=slider");
    EXPECT_EQ(driver.session().settings().changes(), (Assignments{{"intensity", "9"}}));
}

TEST(Screen, OldFiguresAreNotSavedAfterACompileError) {
    const Scratch scratch;
    const WorkingFolder inside(scratch);
    const std::string shader = scratch.write("a.glsl", "void mainImage(out vec4 c, vec2 p) { c = vec4(1); }");
    Driver driver("shader", "vulkan");
    driver.session().set({{"source", shader}, {"size", "128x72"}});
    driver.settle();
    scratch.write("a.glsl", "void mainImage(out vec4 c, vec2 p) { c = undeclared; }");
    driver.settle();
    driver.ui().interaction.to_save = Saved::csv;
    driver.settle();
    EXPECT_THAT(driver.session().message.text,
                AllOf(HasSubstr("Nothing was saved"), HasSubstr("undeclared")));
    EXPECT_FALSE(std::filesystem::exists(scratch.path("warpglass-shader.csv")));
}

TEST(Screen, AnyExceptionBecomesAMessage) {
    Driver driver("banks");
    driver.session().attempt([] { throw std::bad_alloc(); });
    EXPECT_EQ(driver.session().message.text, out_of_memory);
}

TEST(Screen, HoveringALaneCellOrBankLightsTheOtherTwo) {
    Driver driver("banks");
    driver.click("padding=1");
    // With padding, lane 9 reads column 5 of row 9: word 9 * 33 + 5, in bank 14.
    const std::array lane_bank_and_cell{"9", "114", "309"};
    for (const char* hovered : lane_bank_and_cell) {
        driver.point(driver.in(fmt::format("banks/{}", hovered)));
        for (const char* lit : lane_bank_and_cell)
            EXPECT_TRUE(driver.log().items.contains(fmt::format("banks/lit/{}", lit)))
                << hovered << " " << lit;
        EXPECT_FALSE(driver.log().items.contains("banks/lit/10"));
    }
}

TEST(Screen, PassesStepPlayAndRewind) {
    Driver driver("banks");
    const auto served = [&] { return std::ranges::count(driver.log().texts, "✓"); };
    for (int i = 0; i < 3; ++i) driver.click("pass/forward");
    driver.click("pass/back");
    EXPECT_EQ(served(), 2);
    driver.click("pass/rewind");
    EXPECT_EQ(served(), 0);
    driver.click("padding=2");
    driver.click("pass/play");
    for (int i = 0; i < 60; ++i) driver.frame();
    driver.settle();
    EXPECT_EQ(driver.setting("pass"), "2");
    EXPECT_EQ(served(), 32);
}

TEST(Screen, AMistypedIndexIsPointedAtAndKept) {
    Driver driver("banks");
    driver.click("pattern=custom");
    driver.type("index", "lane * (4");
    EXPECT_THAT(driver.text(), HasSubstr("A ')' is missing at character 10: lane * (4▶"));
    EXPECT_EQ(metric(driver.view(), "wavefronts"), 2);
    driver.click("index");
    driver.press(ImGuiKey_End);
    ImGui::GetIO().AddInputCharacter(')');
    driver.press(ImGuiKey_Enter);
    EXPECT_EQ(metric(driver.view(), "wavefronts"), 4);
}

TEST(Screen, TogglesOnALaptopShowRecordedTimesAndCode) {
    Driver driver("banks", "model", "recorded");
    driver.click("swizzle=xor");
    EXPECT_THAT(driver.text(),
                AllOf(HasSubstr("× faster"), HasSubstr("recorded · H"), Not(HasSubstr("avefront"))));
    driver.click("tab=sass");
    EXPECT_THAT(first_block<Listing>(driver.panel().body).shown.text, HasSubstr("LDS"));
    driver.click("barrier");
    EXPECT_THAT(driver.text(), AllOf(HasSubstr("came out wrong"), Not(HasSubstr("per launch"))));
}

TEST(Screen, AWarningThatBothSidesHaveIsShownOnce) {
    Driver driver("stalls");
    driver.session().set({{"warps", "32"}, {"schedulers", "1"}});
    driver.settle();
    driver.session().toggle_pin();
    driver.session().set({{"independent", "2"}});
    driver.settle();
    ASSERT_THAT(driver.view().notes, testing::Contains(HasSubstr("Scheduler 0 has 32 warps")));
    const std::string text = driver.text();
    ASSERT_THAT(text, HasSubstr("Scheduler 0 has 32 warps"));
    EXPECT_EQ(text.find("Scheduler 0 has 32 warps"), text.rfind("Scheduler 0 has 32 warps"));
    driver.expect_tidy();
}

TEST(Screen, ALivePanelFillsInItsComparisonsAndMarksEachToggle) {
    Driver driver("banks", "model", "vulkan");
    driver.click("padding=1");
    EXPECT_GT(metric(driver.panel(), "copy_bandwidth"), 0);
    EXPECT_GT(metric(driver.panel(), "shared_kernel_ms"), 0);
    EXPECT_EQ(driver.session().timings().front().sample.label, "No padding");
    EXPECT_EQ(driver.session().timings().back().sample.label, "Padding 1");
}

TEST(Screen, AWarpsLanesStepThroughTime) {
    Driver driver("divergence");
    const auto lanes_in = [&](const Paint& fill) {
        return std::ranges::count(first_block<Diagram>(driver.view().side).shapes, fill, &Shape::fill);
    };
    EXPECT_EQ(lanes_in(Ink::faint), 8 * 16);  // 16 of 32 lanes are masked in each path's four rows
    for (int i = 0; i < 2; ++i) driver.click("step/forward");
    EXPECT_EQ(lanes_in(Ink::faint), 16);
    driver.click("step/rewind");
    driver.click("align");
    EXPECT_EQ(lanes_in(Ink::faint), 0);
}

TEST(Screen, EveryLessonThatDrawsTakesAUsersModel) {
    for (const Lesson& lesson : lessons()) {
        if (!lesson.defaults.has("scene")) continue;
        Driver driver(lesson.name, "auto", "recorded");
        driver.session().open_file(test_file("reference/scenes/scatter_large.obj"));
        driver.settle();
        driver.click("picture");
        EXPECT_EQ(driver.session().state().lesson, &lesson);
        EXPECT_THAT(driver.setting("scene"), HasSubstr("scatter_large"));
        EXPECT_EQ(driver.session().message.text + driver.session().panel_message.text, "");
    }
}

TEST(Screen, TheSidebarsRowsStayWhereTheyAre) {
    Driver driver("ids", "model", "none", {1440, 810});
    const ImVec2 last = driver.in("add_step");
    for (const char* lesson : {"chips", "banks", "occupancy"}) {
        driver.open_lesson(lesson);
        EXPECT_EQ(driver.in("add_step").y, last.y);
    }
    EXPECT_GT(driver.log().items.at("add_step").GetHeight(), 0) << "it is not scrolled out of view";
}

TEST(Screen, FoldingTheSideColumnsGivesThePictureTheirRoom) {
    Driver driver("ids");
    const auto width = [&] { return driver.log().items.at("picture").GetWidth(); };
    const float usual = width();
    for (const char* column : {"fold_sidebar", "fold_panel"}) driver.click(column);
    EXPECT_GT(width(), usual);
    driver.expect_tidy();
    for (const char* column : {"fold_sidebar", "fold_panel"}) driver.click(column);
    EXPECT_EQ(width(), usual);
}

TEST(Screen, AChosenSceneFollowsToTheNextLesson) {
    const Scratch scratch;
    const std::string model = scratch.write("one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    Driver driver("quads");
    driver.session().set({{"scene", model}, {"yaw", "10"}});
    for (const char* lesson : {"earlyz", "ids"}) {
        driver.open_lesson(lesson);
        EXPECT_EQ(std::pair(driver.setting("scene"), driver.setting("yaw")),
                  std::pair(model, std::string("10")));
    }
}

TEST(Screen, WhyOpensBesideThePicture) {
    Driver driver("ids");
    driver.click("why");
    EXPECT_LT(driver.log().items.at("picture").Max.x, driver.in("explanation/close").x);
    EXPECT_THAT(driver.text(), HasSubstr("Before you start"));
    driver.press(ImGuiKey_Escape);
    EXPECT_THAT(driver.text(), Not(HasSubstr("Before you start")));
}

}  // namespace
}  // namespace wg
