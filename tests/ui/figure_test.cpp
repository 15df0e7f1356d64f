#include <nlohmann/json.hpp>

#include <zlib.h>
#include "core/files.h"
#include "core/text.h"
#include "platform/system.h"
#include "support/driver.h"
#include "ui/export/figure_file.h"
#include "ui/export/figure_page.h"
#include "view/png_file.h"

namespace wg {
namespace {

using Words = std::vector<std::string>;

class Shot : public testing::Test {
protected:
    // Runs the `shot` command and returns the bytes of the file that it wrote.
    std::string shot(Words words, const std::string& name) {
        words.insert(words.begin(), {"shot", "-o", name});
        const Ran ran = run_warpglass(words, scratch.path());
        EXPECT_EQ(ran.status, 0) << ran.err;
        return read_file(scratch.path(name), "figure");
    }

    // Queries the file with xmllint, a parser that is independent of Warpglass.
    std::string xpath(const std::string& name, const std::string& query) {
        const Ran ran = run_command({"xmllint", "--huge", "--xpath", query, name}, scratch.path());
        EXPECT_EQ(ran.status, 0) << ran.err;
        return std::string(trim(ran.out));
    }

    Scratch scratch;
};

TEST_F(Shot, ModelledAndRecordedFiguresComeOutByteForByteTheSameAndAreMadeAgainFromThemselves) {
    for (const Lesson& lesson : lessons()) {
        for (const auto& [graphics, extension] : {std::pair("model", ".png"), {"recorded", ".svg"}}) {
            SCOPED_TRACE(lesson.name + extension);
            const Words words{lesson.name,
                              "--graphics",
                              graphics,
                              "--compute",
                              "recorded",
                              "--preset",
                              lesson.presets.front().name,
                              "--theme",
                              "light"};
            const std::string first = shot(words, fmt::format("first{}", extension));
            EXPECT_TRUE(shot(words, fmt::format("second{}", extension)) == first);
            EXPECT_TRUE(shot({fmt::format("first{}", extension)}, fmt::format("again{}", extension)) ==
                        first);
        }
    }
}

TEST_F(Shot, FormatVersion1OpensWhole) {
    for (const char* name : {"formats/figure_v1.png", "formats/figure_v1.svg"}) {
        const Recipe recipe = read_recipe(test_file(name));
        EXPECT_EQ(recipe.state.settings.changes(), (Assignments{{"padding", "1"}}));
        EXPECT_THAT(recipe.state.pin->settings.changes(), IsEmpty());
        EXPECT_EQ(recipe.state.devices.compute.kind, DeviceKind::recorded);
        EXPECT_EQ(recipe.options.panel, Panel::cuda);
        EXPECT_EQ(recipe.options.caption, "<b> & \"so on\"");
        EXPECT_THAT(recipe.sources.compute, ElementsAre("recorded on NVIDIA H200"));
    }
}

TEST_F(Shot, DroppingAFigureBringsItsStateBack) {
    shot({"quads", "--graphics", "model:h200", "--compute", "none", "--preset", "fan", "--set", "zoom=3",
          "--pin", "triangulation=balanced"},
         "a.png");
    Driver driver("banks");
    driver.session().open_file(scratch.path("a.png"));
    driver.settle();
    EXPECT_EQ(driver.session().settings().changes(),
              (Assignments{{"scene", "disc"}, {"size", "320x240"}, {"range", "5"}, {"zoom", "3"}}));
    EXPECT_THAT(driver.text(), AllOf(HasSubstr("modelled · H200"), HasSubstr("Before: Cut Balanced")));
    EXPECT_LT(metric(*driver.session().results().pinned_main, "quads"), metric(driver.view(), "quads"));
    EXPECT_EQ(driver.session().message.text, "");
}

TEST_F(Shot, AFigureOfAnotherGpuIsNotQuietlyMadeOnThisOne) {
    const std::string here = shot({"quads", "--panel", "main"}, "here.svg");
    scratch.write("theirs.svg", replaced(here, "measured on " + vulkan_info().provenance.device,
                                         "measured on Radeon RX 7900"));
    const Ran ran = run_warpglass({"shot", "theirs.svg", "-o", "new.png"}, scratch.path());
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.err, AllOf(HasSubstr("was measured on Radeon RX 7900"),
                               HasSubstr(vulkan_info().provenance.device), HasSubstr("--graphics")));
    EXPECT_FALSE(std::filesystem::exists(scratch.path("new.png")));
    shot({"theirs.svg", "--graphics", "model"}, "new.png");

    Driver driver("banks");
    driver.session().open_file(scratch.path("theirs.svg"));
    driver.settle();
    EXPECT_THAT(driver.text(), HasSubstr("The figure was measured on Radeon RX 7900. Here it is"));
}

TEST_F(Shot, WhatIsNoFigureIsRefusedWithItsCause) {
    const std::string good = shot({"banks", "--compute", "none", "--scale", "0.25"}, "good.png");
    const std::string svg = shot({"banks", "--compute", "none"}, "good.svg");
    for (const auto& [name, bytes, cause] : std::vector<std::array<std::string, 3>>{
             {"photo.png", encode_png(Image({2, 2})), "carries no settings"},
             {"short.png", good.substr(0, good.size() / 2), "cut short"},
             {"edited.png", replaced(good, "padding=0", "padding=1"), "damaged"},
             {"text.png", "hello", "not a PNG"},
             {"newer.svg", replaced(svg, "Warpglass figure 1", "Warpglass figure 7"),
              "needs a newer Warpglass"},
             {"remote.svg", replaced(svg, "lesson: banks", "lesson: banks\nremote: touch started"),
              "Unknown setting 'remote'"}}) {
        scratch.write(name, bytes);
        const Ran ran = run_warpglass({"shot", name, "-o", "out.png"}, scratch.path());
        EXPECT_EQ(ran.status, 2);
        EXPECT_THAT(ran.err, HasSubstr(cause));
    }
    EXPECT_FALSE(std::filesystem::exists(scratch.path("started")));
}

TEST_F(Shot, SvgHasRealTextAndUsersTextStaysText) {
    if (!has_tool("xmllint")) GTEST_SKIP() << "needs xmllint";
    const std::string title = "</text><script>alert(\"x\")</script> & 存储体";
    shot({"banks", "--compute", "recorded", "--title", title}, "a.svg");
    EXPECT_EQ(xpath("a.svg", "count(//*[local-name()='script' or local-name()='image'])"), "0");
    EXPECT_EQ(xpath("a.svg", "string(//*[local-name()='text'])"), title);
    EXPECT_EQ(xpath("a.svg", "count(//*[local-name()='text'][.='passes for this warp'])"), "1");
    EXPECT_EQ(read_recipe(scratch.path("a.svg")).options.title, title);

    shot({"coalescing", "--compute", "recorded", "--panel", "cuda", "--no-title"}, "chart.svg");
    EXPECT_EQ(xpath("chart.svg", "count(//*[local-name()='circle'])"),
              "13");  // six dots, their rims, the marker
    EXPECT_EQ(xpath("chart.svg", "string(//*[local-name()='text'][starts-with(., 'Stride,')])"),
              "Stride, in elements");
}

TEST_F(Shot, EveryPanelOfEveryLessonFitsAndNamesItsSource) {
    BlockingSession session(local_backends());
    for (const Lesson& lesson : lessons()) {
        State state = opening_state(lesson, {parse_graphics("recorded"), parse_compute("recorded")});
        for (const bool compares : {false, true}) {
            if (compares)
                state.pin = {settings_of(lesson.name, lesson.presets.front().settings), state.devices};
            const Results results = session.results_of(state);
            for (const Panel panel : {Panel::all, Panel::main, Panel::side, Panel::cuda, Panel::code}) {
                if ((panel == Panel::side && results.main->side.empty()) ||
                    (panel >= Panel::cuda && !lesson.has_panel))
                    continue;
                SCOPED_TRACE(fmt::format("{} panel {} {}", lesson.name, static_cast<int>(panel), compares));
                FigurePage page(results, {.panel = panel, .no_title = compares});
                const std::string text = join(page.log().texts, "\n");
                EXPECT_THAT(page.log().misfits, IsEmpty());
                EXPECT_THAT(page.log().scrolling, IsEmpty());
                EXPECT_EQ(text.find("Source: ") != std::string::npos, panel != Panel::code);
                EXPECT_EQ(text.find(lesson.question) != std::string::npos, !compares && panel < Panel::cuda);
            }
        }
    }
}

// Splits an animated PNG into one PNG file per frame, following the APNG specification, and reads them.
std::vector<Image> frames_in(const std::string& bytes, const Scratch& scratch) {
    const auto number = [&](size_t at) {
        uint32_t value = 0;
        for (const char byte : bytes.substr(at, 4)) value = value << 8 | static_cast<uint8_t>(byte);
        return value;
    };
    std::vector<Image> frames;
    uint32_t sequence = 0;
    uint32_t promised = 0;
    for (size_t at = 8; at < bytes.size(); at += 12 + number(at)) {
        const std::string type = bytes.substr(at + 4, 4);
        if (type == "acTL") promised = number(at + 8);
        if (type == "fcTL" || type == "fdAT") {
            EXPECT_EQ(number(at + 8), sequence++);
        }
        if (type != "IDAT" && type != "fdAT") continue;
        const size_t skipped = type == "fdAT" ? 4 : 0;
        const std::string pixels = "IDAT" + bytes.substr(at + 8 + skipped, number(at) - skipped);
        const auto word = [](size_t value) {
            return std::string{static_cast<char>(value >> 24), static_cast<char>(value >> 16),
                               static_cast<char>(value >> 8), static_cast<char>(value)};
        };
        const size_t check = crc32_z(0, reinterpret_cast<const Bytef*>(pixels.data()), pixels.size());
        frames.push_back(
            read_png(scratch.write("frame.png", bytes.substr(0, 33) + word(pixels.size() - 4) + pixels +
                                                    word(check) + bytes.substr(bytes.size() - 12))));
    }
    EXPECT_EQ(promised, frames.size());
    return frames;
}

TEST_F(Shot, ASweepOrReplayIsAnAnimatedPng) {
    const Words small{"banks", "--compute", "none", "--scale", "0.5", "--panel", "main"};
    const auto with = [&](Words more) { return more.insert(more.begin(), small.begin(), small.end()), more; };
    const std::string swept = shot(with({"--sweep", "padding=0,1,2"}), "sweep.png");
    const std::vector<Image> frames = frames_in(swept, scratch);
    ASSERT_EQ(frames.size(), 3U);
    shot(with({"--set", "padding=2"}), "still.png");
    EXPECT_TRUE(frames[2] == read_png(scratch.path("still.png")));
    EXPECT_FALSE(frames[0] == frames[1]);
    EXPECT_TRUE(shot({"sweep.png"}, "again.png") == swept);
    // Four passes, and the moment before the first.
    EXPECT_EQ(frames_in(shot(with({"--set", "padding=4", "--replay"}), "replay.png"), scratch).size(), 5U);
}

TEST_F(Shot, ASweepsFramesShareOneColourScale) {
    BlockingSession session(local_backends());
    State state = opening_state(*find_lesson("quads"), {parse_graphics("model"), parse_compute("none")});
    state.settings.set({{"scene", "layers"}, {"size", "64x64"}, {"view", "fragments"}});
    for (const Results& frame : frames_of(session, state, {.sweep = "depth_test=on,off"}))
        EXPECT_EQ(first_block<Legend>(frame.main->body).ticks.back(), "17");
}

TEST_F(Shot, TheCopiedCommandMakesTheFigureAgain) {
    const std::string model =
        scratch.write(on_windows ? "it's $HOME & %OS%.obj" : "it's $HOME; a \"model\".obj",
                      "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const std::string first = shot({model, "--graphics", "model", "--compute", "none", "--set", "color=lane",
                                    "--pin", "yaw=-5", "--theme", "light"},
                                   "first.png");
    Driver driver("banks");
    driver.session().open_file(scratch.path("first.png"));
    driver.press(ImGuiMod_Ctrl | ImGuiKey_T);
    driver.press(ImGuiMod_Ctrl | ImGuiKey_C);
    ASSERT_EQ(run_pasted(ImGui::GetClipboardText(), scratch.path()).status, 0);
    EXPECT_TRUE(read_file(scratch.path("ids.png"), "figure") == first);
}

TEST_F(Shot, ScaleAndTheme) {
    shot({"ids", "--graphics", "model", "--scale", "2", "--theme", "light"}, "a.png");
    const Image image = read_png(scratch.path("a.png"));
    EXPECT_EQ(image.size.width, 2240);
    EXPECT_EQ(image.values.front(), rgb(0xFFFFFF));
}

TEST_F(Shot, TheWindowSavesEachKindAndOverwritesNothing) {
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(scratch.path());
    scratch.write("warpglass-banks.png", "mine");
    Driver driver("banks", "model", "recorded");
    driver.click("padding=1");
    driver.press(ImGuiMod_Ctrl | ImGuiKey_S);
    for (const char* kind :
         {"save/svg", "save/picture", "save/kernel", "save/window", "save/csv", "save/json"}) {
        driver.press(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_S);
        driver.choose_by_keys(kind);
    }
    std::filesystem::current_path(before);
    const auto saved = [&](const char* ending) {
        return read_file(scratch.path(fmt::format("warpglass-banks{}", ending)), "file");
    };
    EXPECT_EQ(saved(".png"), "mine");
    EXPECT_TRUE(shot({"warpglass-banks-2.png"}, "again.png") == saved("-2.png"));
    EXPECT_TRUE(shot({"warpglass-banks.svg"}, "again.svg") == saved(".svg"));
    EXPECT_EQ(read_recipe(scratch.path("warpglass-banks-4.png")).options.panel, Panel::cuda);
    EXPECT_EQ(read_png(scratch.path("warpglass-banks-5.png")).size, (Extent{1600, 900}));
    EXPECT_THAT(saved(".csv"), HasSubstr("banks,1,wavefronts,1,,modelled"));
    EXPECT_EQ(nlohmann::json::parse(saved(".json"))["settings"]["padding"], 1);
}

}  // namespace
}  // namespace wg
