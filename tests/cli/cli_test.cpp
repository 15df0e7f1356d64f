#include <nlohmann/json.hpp>

#include "core/files.h"
#include "core/text.h"

#include "platform/system.h"
#include "support/patterns.h"
#include "support/support.h"
#include "view/png_file.h"

namespace wg {
namespace {

using Json = nlohmann::json;

std::vector<Json> json_lines(const Ran& ran) {
    EXPECT_EQ(ran.status, 0) << ran.err;
    std::vector<Json> lines;
    for (const std::string& line : split(trim(ran.out), '\n')) lines.push_back(Json::parse(line));
    return lines;
}

Json named(const Json& list, const std::string& name, const char* field = "name") {
    const auto found = std::ranges::find_if(list, [&](const Json& each) { return each[field] == name; });
    return found != list.end() ? *found : Json();
}

TEST(List, JsonHasLessonsSettingsPresetsAndTours) {
    const Json all = json_lines(run_warpglass({"list", "--json"})).at(0);
    const Json ids = named(all["lessons"], "ids");
    for (const char* key :
         {"scene", "size", "camera", "order", "cull", "depth_test", "depth_write", "color", "stage"}) {
        EXPECT_TRUE(named(ids["settings"], key, "key").contains("default")) << key;
    }
    EXPECT_FALSE(ids["presets"].empty());
    EXPECT_THAT(all["tours"], ElementsAre("ten_minutes", "algorithms", "lecture"));
}

TEST(Measure, SweepsGiveALineForEachCombination) {
    const auto lines = json_lines(
        run_warpglass({"measure", "ids", "--json", "--graphics", "model:h200", "--set", "scene=screen",
                       "--sweep", "size=8x8,16x4,3x3", "--sweep", "color=sm,lane"}));
    ASSERT_EQ(lines.size(), 6U);
    EXPECT_EQ(lines[5]["lesson"], "ids");
    EXPECT_EQ(lines[5]["settings"]["size"], "3x3");
    EXPECT_EQ(lines[5]["settings"]["color"], "lane");
    EXPECT_EQ(
        named(lines[5]["figures"], "fragments"),
        Json::parse(
            R"({"name": "fragments", "value": 9, "unit": "", "source": "modelled", "device": "NVIDIA H200"})"));
}

TEST(Measure, WhatADeviceCannotGiveIsListedAndIsNoFailure) {
    const Json line =
        json_lines(run_warpglass({"measure", "ids", "--json", "--graphics", "model", "--compute", "none"}))
            .at(0);
    EXPECT_TRUE(named(line["figures"], "kernel_ms").is_null());
    EXPECT_THAT(named(line["unavailable"], "kernel_ms")["reason"].get<std::string>(), HasSubstr("--compute"));
}

TEST(Measure, UsersTextStaysTextInCsv) {
    const Scratch scratch;
    // Windows allows no quote in a file's name.
    const std::string name = on_windows ? "=cmd x.obj" : "=cmd \"x\".obj";
    scratch.write(name, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const Ran ran = run_warpglass(
        {"measure", "ids", "--csv", "--graphics", "model", "--sweep", "scene=" + name, "--sweep", "yaw=-5"},
        scratch.path());
    const std::string cell = on_windows ? "'=cmd x.obj" : R"("'=cmd ""x"".obj")";
    EXPECT_THAT(ran.out, testing::StartsWith("lesson,scene,yaw,name,value,unit,source,device,note\nids," +
                                             cell + ",-5,"));
}

TEST(Measure, ATourNamesTheStepOfEachCsvRow) {
    const Scratch scratch;
    scratch.write("two.tour",
                  "Warpglass tour 1\ntitle: Two\n\nstep: plain\nlesson: banks\n\n"
                  "step: padded\nlesson: banks\nset: padding=1\n");
    const Ran ran = run_warpglass({"measure", "two.tour", "--csv", "--compute", "none"}, scratch.path());
    const std::vector<std::string> rows = split(ran.out, '\n');
    using testing::Contains, testing::EndsWith, testing::StartsWith;
    EXPECT_THAT(ran.out, StartsWith("lesson,name,value,unit,source,device,note,step\n"));
    EXPECT_THAT(rows, Contains(AllOf(StartsWith("banks,wavefronts,32,"), EndsWith(",plain"))));
    EXPECT_THAT(rows, Contains(AllOf(StartsWith("banks,wavefronts,1,"), EndsWith(",padded"))));
}

TEST(Errors, AWrongCallIsStatusTwoAndNamesItsCause) {
    const Scratch scratch;
    scratch.write("empty.obj", "");
    scratch.write("broken.glb", "glTF but no more than that");
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"measure", "gone.obj"}, "No such file"},
        {{"measure", "empty.obj"}, "is empty"},
        {{"broken.glb"}, "cut short"},
        {{"shot", "ids", "--set", "scene=empty.obj", "-o", "a.png"}, "is empty"},
        {{"measure", "idz"}, "Name a lesson (ids"},
        {{"measure", "ids", "--set", "color"}, "KEY=VALUE"},
        {{"measure", "ids", "--sweep", "color=sm,pink"}, "'pink'"},
        {{"measure", "ids", "--preset", "x"}, "Its presets are"},
        {{"measure", "ids", "--graphics", "metal"}, "vulkan[:N]"},
        {{"measure", "ids", "--graphics", "model:voodoo"}, "rtx2060"},
        {{"measure", "ids", "--compute", "recorded:nope"}, "hopper"},
        {{"measure", "ids", "--json", "--csv"}, "excludes"},
        {{"shot", "ids"}, "--output"},
        {{"shot", "ids", "-o", "a.jpg"}, ".png"},
        {{"shot", "ids", "-o", "no/a.png"}, "does not exist"},
        {{"shot", "ids", "-o", "a.png", "--scale", "0"}, "--scale"},
        {{"shot", "ids", "-o", "a.svg", "--window"}, "PNG only"},
        {{"shot", "ids", "-o", "a.png", "--panel", "left"}, "for --panel"},
        {{"shot", "banks", "-o", "a.png", "--panel", "side"}, "no side panel"},
        {{"shot", "coalescing", "-o", "a.png", "--replay"}, "nothing to replay"},
        {{"shot", "banks", "-o", "a.png", "--sweep", "padding=1,x"}, "'x'"},
        {{"shot", "lecture", "-o", "a.png"}, "Give -o a folder"},
        {{"shot", "lecture", "--step", "x", "-o", "a.png"}, "Its steps are"},
        {{"record", "-o", "a.wgr", "--graphics", "model"}, "real results only"},
    };
    for (const auto& [arguments, cause] : cases) {
        const Ran ran = run_warpglass(arguments, scratch.path());
        EXPECT_EQ(ran.status, 2) << join(arguments, " ");
        EXPECT_THAT(ran.err, HasSubstr(cause));
        EXPECT_EQ(ran.out, "");
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 2)
        << "a failed call leaves no file";
}

TEST(Errors, APlaceStartsTheLineAndAFilesEscapeCodesAreSpelledOut) {
    const Scratch scratch;
    scratch.write("a.tour", "Warpglass tour 1\nstep: a\nlesson: b\x1B[2Jx\n");
    EXPECT_THAT(run_warpglass({"measure", "a.tour"}, scratch.path()).err,
                testing::StartsWith("a.tour:3: There is no lesson 'b\\u001b[2Jx'"));
    scratch.write("bad.obj", "v 1 \x1B[2J 3\n");
    // Windows allows no such file, so there the message says that it is missing.
    if (!on_windows) scratch.write("\x1B[2J.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    for (const std::string model : {"bad.obj", "\x1B[2J.obj"}) {
        scratch.write("b.tour", "Warpglass tour 1\nstep: a\nlesson: quads\nset: scene=" + model);
        for (const char* command : {"measure", "doctor"}) {
            const Ran ran = run_warpglass({command, "b.tour", "--graphics", "model", "--compute", "none"},
                                          scratch.path());
            EXPECT_THAT(ran.out + ran.err, Not(HasSubstr("\x1B"))) << command;
        }
    }
}

TEST(Errors, AnAbsentDeviceIsStatusOne) {
    for (const auto& [option, device] :
         {std::pair("--graphics", "vulkan:99"), {"--compute", "vulkan:99"}, {"--compute", "cuda:99"}}) {
        const Ran ran = run_warpglass({"measure", "ids", option, device});
        EXPECT_EQ(ran.status, 1);
        EXPECT_THAT(ran.err, testing::AnyOf(HasSubstr(fmt::format("no device {}", device)),
                                            HasSubstr("No NVIDIA driver")));
    }
}

TEST(WindowsShells, ATildeIsExpandedAndAnEscapedQuoteIsExplained) {
    if (!on_windows) GTEST_SKIP() << "A POSIX shell needs no such help.";
    const Scratch home;
    const WithVariable profile("USERPROFILE", home.path());
    EXPECT_EQ(
        run_warpglass({"shot", "banks", "--compute", "none", "--scale", "0.25", "-o", "~\\a.png"}).status, 0);
    EXPECT_EQ(run_warpglass({"measure", "~\\a.png"}).status, 0);
    EXPECT_TRUE(std::filesystem::exists(home.path("a.png")));
    EXPECT_THAT(run_pasted(R"(warpglass export week3.tour -o "my folder\")", home.path()).err,
                HasSubstr("ended a folder's name with a backslash"));
}

TEST(NoDriver, AutoUsesTheModelAndFiguresStillWork) {
    if (is_under_wine()) GTEST_SKIP() << "Wine's Vulkan loader does not see a Windows program's variables.";
    const Scratch scratch;
    const WithVariable drivers("VK_DRIVER_FILES", "/nonexistent");
    const auto without_vulkan = [&](const std::vector<std::string>& words) {
        return run_warpglass(words, scratch.path());
    };
    EXPECT_EQ(
        named(json_lines(without_vulkan({"measure", "ids", "--json"})).at(0)["figures"], "warps")["source"],
        "modelled");
    EXPECT_EQ(without_vulkan({"shot", "ids", "-o", "a.png"}).status, 0);
    EXPECT_THAT(without_vulkan({"doctor"}).out, HasSubstr(on_windows ? "Install" : "lavapipe"));
    EXPECT_EQ(without_vulkan({"measure", "ids", "--graphics", "vulkan"}).status, 1);
}

TEST(NoDisplay, TheOpeningScreenIsSavedAndOverwritesNothing) {
    if (on_windows) GTEST_SKIP() << "Windows always has a display.";
    const Scratch scratch;
    scratch.write("warpglass.png", "mine");
    const Ran ran = run_warpglass({}, scratch.path());
    EXPECT_EQ(ran.status, 0);
    EXPECT_THAT(ran.err, AllOf(HasSubstr("no display"), HasSubstr("warpglass-2.png")));
    EXPECT_THAT(ran.out, AllOf(testing::StartsWith("start"), HasSubstr("kernel_ms")));
    EXPECT_EQ(read_png(scratch.path("warpglass-2.png")).size, (Extent{1600, 900}));
    EXPECT_EQ(read_file(scratch.path("warpglass.png"), "image"), "mine");
}

TEST(Record, TheFileOpensOnWhatWasRecorded) {
    const Scratch scratch;
    ASSERT_EQ(run_warpglass({"record", "ids", "--set", "scene=screen", "--set", "size=40x10", "--compute",
                             "vulkan", "-o", "a.wgr"},
                            scratch.path())
                  .status,
              0);
    const Json line = json_lines(run_warpglass({"measure", "a.wgr", "--json"}, scratch.path())).at(0);
    EXPECT_EQ(named(line["figures"], "fragments")["value"], 400);
    EXPECT_GT(named(line["figures"], "kernel_ms")["value"], 0);
    for (const Json& each : line["figures"]) {
        EXPECT_EQ(each["source"], "recorded");
        EXPECT_EQ(each["device"], vulkan_info().provenance.device);
    }
}

TEST(Bench, ReportsEachSpeedAndRefusesARecording) {
    const Json report =
        json_lines(run_warpglass({"bench", "--json", "--only", "kernels", "--compute", "vulkan"})).at(0);
    const std::string side = vulkan_info().provenance.on_cpu ? "512" : "4096";
    for (const std::string& name : {"copy_" + side, "padded_over_unpadded_" + side, std::string("toggle_ms"),
                                    std::string("new_variant_ms")}) {
        EXPECT_EQ(named(report["figures"], name)["source"], "measured") << name;
    }
    EXPECT_THAT(named(report["unavailable"], "cublas_" + side)["reason"].get<std::string>(),
                HasSubstr("needs CUDA"));
    EXPECT_EQ(run_warpglass({"bench", "--compute", "recorded"}).status, 2);
}

TEST(Record, EachShippedFileOpensOnItsLesson) {
    for (const Lesson& lesson : lessons()) {
        const std::string file = data_path("assets/recordings/hopper/" + lesson.name + ".wgr").string();
        const Json line = json_lines(run_warpglass({"measure", file, "--json"})).at(0);
        EXPECT_EQ(line["lesson"], lesson.name);
        EXPECT_EQ(named(line["figures"], lesson.has_panel ? "kernel_ms" : "draw_ms")["source"], "recorded");
        EXPECT_THAT(line["unavailable"], IsEmpty());
    }
}

TEST(Measure, ATourNamesItsStepsAndFindsAFileWithAWideSpace) {
    const Scratch scratch;
    scratch.write("茶壶\u30001.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scratch.write("a.tour", "Warpglass tour 1\nstep: tea\nlesson: quads\nset:\u3000scene=茶壶\u30001.obj\n");
    const Json line =
        json_lines(run_warpglass({"measure", "a.tour", "--json", "--graphics", "model", "--compute", "none"},
                                 scratch.path()))
            .at(0);
    EXPECT_EQ(line["step"], "tea");
    EXPECT_EQ(named(line["figures"], "triangles")["value"], 1);
}

TEST(Glossary, TakesSeveralWordsUnquoted) {
    const Ran ran = run_warpglass({"glossary", "bank", "conflict"});
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_EQ(ran.out, run_warpglass({"glossary", "bank conflict"}).out);
}

TEST(Export, KeepsThePinnedControlAndAUsersOwnFiles) {
    const Scratch scratch;
    scratch.write("a.tour",
                  "Warpglass tour 1\nstep: a\nlesson: banks\nset: bytes=8\npin: padding=1\ncontrols: bytes, "
                  "swizzle, padding\n");
    const auto export_to = [&](const char* folder) {
        return run_warpglass({"export", "a.tour", "-o", folder, "--compute", "recorded"}, scratch.path());
    };
    EXPECT_THAT(export_to("new").err, Not(HasSubstr("left out")));
    EXPECT_THAT(read_file(scratch.path("new/index.html"), ""), HasSubstr(">Padding<"));
    scratch.write("handout.css", "mine");
    EXPECT_THAT(export_to(".").err, HasSubstr("would be lost"));
    EXPECT_EQ(read_file(scratch.path("handout.css"), ""), "mine");
}

TEST(Locale, ADecimalCommaChangesNothing) {
    if (on_windows) GTEST_SKIP() << "On Windows, one process cannot be given a locale of its own.";
    const Scratch scratch;
    if (run_command({"localedef", "-i", "de_DE", "-f", "UTF-8", scratch.path("de_DE.UTF-8")}).status != 0)
        GTEST_SKIP() << "needs the locales package";
    const auto in = [&](const std::string& locale, std::vector<std::string> words) {
        words.insert(words.begin(), {"env", "LOCPATH=" + scratch.path(), "LC_ALL=" + locale});
        const Ran ran = run_command(words, scratch.path());
        EXPECT_EQ(ran.status, 0) << ran.err;
        return ran.out;
    };
    ASSERT_EQ(in("de_DE.UTF-8", {"locale", "decimal_point"}), ",\n");

    scratch.write("a.obj", "v 0.25 0.25 0.5\nv 4.5 0.25 0.5\nv 0.25 4.5 0.5\nf 1 2 3\n");
    const auto outputs = [&](const std::string& locale) {
        const auto run = [&](std::vector<std::string> words) {
            words.insert(words.begin(), warpglass_program().string());
            words.insert(words.end(), {"--graphics", "model", "--compute", "none", "--set", "scene=a.obj",
                                       "--set", "camera=pixels", "--set", "size=8x8", "--set", "zoom=1.5"});
            return in(locale, words);
        };
        run({"shot", "quads", "-o", "a.svg"});
        return std::array{run({"measure", "quads", "--json"}), run({"measure", "quads", "--csv"}),
                          read_file(scratch.path("a.svg"), "figure")};
    };
    const auto german = outputs("de_DE.UTF-8");
    EXPECT_EQ(named(Json::parse(german[0])["figures"], "fragments")["value"], 4 + 3 + 2 + 1);
    EXPECT_EQ(german, outputs("C"));
}

TEST(Doctor, ListsDevicesAndWhatEachLessonUses) {
    const Json report = json_lines(run_warpglass({"doctor", "--json"})).at(0);
    EXPECT_EQ(named(report["devices"], "vulkan:0")["device"], vulkan_info().provenance.device);
    EXPECT_EQ(named(report["devices"], "recorded:hopper")["source"], "recorded");
    const bool has_cuda = !named(report["devices"], "cuda:0").is_null();
    EXPECT_EQ(named(report["lessons"], "ids")["panel"]["source"], has_cuda ? "measured" : "recorded");
    EXPECT_EQ(named(report["missing"], "CUDA", "what").is_null(), has_cuda);
}

TEST(Doctor, TriesEachStepOfATourAndNamesOneThatFails) {
    const Scratch scratch;
    scratch.write(
        "a.tour",
        "Warpglass tour 1\nstep: lost\nlesson: ids\nset: scene=gone.obj\nstep: fine\nlesson: quads\n");
    const Ran ran = run_warpglass({"doctor", "a.tour", "--compute", "recorded"}, scratch.path());
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.out, AllOf(HasSubstr("FAILS: Cannot open the model 'gone.obj'"),
                               HasPattern("fine +live · .*recorded · H200")));
}

}  // namespace
}  // namespace wg
