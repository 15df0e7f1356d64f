#include "documents/link.h"

#include "core/files.h"
#include "core/text.h"
#include "documents/exercise_file.h"
#include "support/support.h"

namespace wg {
namespace {

State state_as_in_window(const std::string& lesson, const Assignments& changes = {}) {
    State state = opening_state(*find_lesson(lesson), {parse_graphics("nvidia")});
    state.settings.set(changes);
    return state;
}

std::string refusal_of_link(const std::string& link) {
    try {
        read_link(link);
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

TEST(Link, ListsOnlyWhatDiffersFromTheLesson) {
    State state = state_as_in_window("banks", {{"padding", "1"}});
    EXPECT_EQ(write_link({state}).fragment, "#lesson=banks&padding=1");
    state.devices.compute = parse_compute("model");
    state.pin = {state.lesson->defaults, state.devices};
    EXPECT_EQ(write_link({state}).fragment, "#lesson=banks&padding=1&compute=model&pin.padding=0");
    EXPECT_EQ(read_link("https://example.org/a/#lesson=banks&padding=1&compute=model&pin.padding=0").state,
              state);
    state.pin->settings = state.settings;
    EXPECT_EQ(read_link(write_link({state}).fragment).state, state);
}

TEST(Link, EveryPresetStepAndExerciseComesBack) {
    std::vector<TourPtr> tours;
    for (const std::string& name : shipped_tours())
        tours.push_back(std::make_shared<const Tour>(read_tour(name)));
    for (const Lesson& lesson : lessons()) {
        if (const TourPtr set = exercises_of(lesson)) tours.push_back(set);
        for (const Preset& preset : lesson.presets) {
            const State state = state_as_in_window(lesson.name, preset.settings);
            const WrittenLink link = write_link({state});
            EXPECT_THAT(link.left_out, IsEmpty()) << link.fragment;
            EXPECT_EQ(read_link(link.fragment).state, state) << link.fragment;
        }
    }
    for (const TourPtr& tour : tours) {
        for (size_t step = 0; step < tour->steps.size(); ++step) {
            const State state = with_devices(tour->steps[step].state, {parse_graphics("nvidia")});
            const std::string fragment = write_link({state, tour, step}).fragment;
            const Document read = read_link(fragment);
            EXPECT_EQ(read.step, step) << fragment;
            EXPECT_EQ(read.tour->file, tour->file) << fragment;
            EXPECT_EQ(read.state, state) << fragment;
        }
    }
}

TEST(Link, NoSettingHasTheNameOfOneOfItsOwnKeys) {
    for (const Lesson& lesson : lessons()) {
        for (const char* key : {"lesson", "preset", "tour", "exercise", "graphics", "compute", "pin",
                                "present", "why", "predict", "beside", "without", "embed", "theme"})
            EXPECT_FALSE(lesson.defaults.has(key)) << lesson.name << " " << key;
    }
}

TEST(Link, ChangesToAStepAreRelativeToIt) {
    const Document asked = read_link("#tour=ten_minutes/padding");
    EXPECT_TRUE(asked.link.value().is_hidden);
    EXPECT_EQ(asked.state.pin.value().settings.get("padding"), "0");
    const std::string fragment = "#tour=ten_minutes/padding&padding=2&pin=off&predict=off&present";
    const Document changed = read_link(fragment);
    EXPECT_EQ(changed.state.settings.get("padding"), "2");
    EXPECT_FALSE(changed.state.pin);
    EXPECT_EQ(changed.link, LinkOptions{.presents = true});
    EXPECT_EQ(write_link(changed).fragment, fragment);
    EXPECT_EQ(write_link(read_link("#tour=ten_minutes/padding&lesson=banks")).fragment,
              "#tour=ten_minutes/padding&lesson=banks");
}

TEST(Link, ValuesAreEscapedAndAPlusStaysAPlus) {
    const State state = state_as_in_window("banks", {{"index", "(lane & 3) % 2 + 1"}});
    const std::string fragment = write_link({state}).fragment;
    EXPECT_EQ(fragment, "#lesson=banks&index=%28lane%20%26%203%29%20%25%202%20%2B%201");
    EXPECT_EQ(read_link(fragment).state, state);
    EXPECT_EQ(read_link(" index.html#Lesson=Banks&amp;index=lane+1&\n").state.settings.get("index"),
              "lane+1");
}

TEST(Link, OpensNoFileAndRunsNothing) {
    const Scratch scratch;
    const std::string model = scratch.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    for (const std::string& part :
         {"lesson=ids&scene=" + model, "lesson=ids&pin.scene=" + model,
          std::string("lesson=kernel&source=mine.cu"), std::string("lesson=shader&source=a%2Eglsl")})
        EXPECT_THAT(refusal_of_link("#" + part), HasSubstr("cannot open files")) << part;
    for (const char* part :
         {"graphics=recorded:mine.wgr", "pin.compute=recorded:..", "compute=cuda", "graphics=vulkan"})
        EXPECT_THAT(refusal_of_link(fmt::format("#lesson=ids&{}", part)), HasSubstr("only the model"))
            << part;
    for (const char* part : {"from_main=on", "argv=1", "include=/", "template=int"})
        EXPECT_THAT(refusal_of_link(fmt::format("#lesson=kernel&{}", part)), HasSubstr("your own code"))
            << part;
    EXPECT_THAT(refusal_of_link("#tour=mine.tour"), HasSubstr("There is no tour"));
    EXPECT_THAT(refusal_of_link("#exercise=../banks"), HasSubstr("There is no lesson"));
}

TEST(Link, ABadOneSaysWhatIsWrong) {
    const std::map<std::string, std::string> cases{
        {"https://example.org/", "It has no #"},
        {"#padding=1", "names no lesson"},
        {"#lesson=bank", "no lesson 'bank'"},
        {"#lesson=banks&paddin=1", "Unknown setting 'paddin'"},
        {"#lesson=banks&padding=x", "Bad value 'x' for padding"},
        {"#lesson=banks&padding=1&padding=2", "'padding' twice"},
        {"#lesson=banks&index=lane%2", "two hex digits"},
        {"#lesson=banks&index=%1B", "control character"},
        {"#lesson=banks&present=maybe", "Bad value 'maybe' for present"},
        {"#lesson=banks&embed=nothing", "Unknown setting 'nothing'"},
        {"#lesson=banks&theme=light", "needs 'embed'"},
        {"#tour=lecture/nowhere", "no step 'nowhere'"},
        {"#exercise=banks/column&swizzle=xor", "remove 'swizzle=xor'"},
        {"#lesson=banks&index=" + std::string(9000, '1'), "longer than 8,000"}};
    for (const auto& [link, reason] : cases) EXPECT_THAT(refusal_of_link(link), HasSubstr(reason));
}

TEST(Link, BothEndsAreToldWhatItLeavesOut) {
    State state = state_as_in_window("ids", {{"scene", "/home/me/private/兔.obj"}, {"color", "warp"}});
    state.devices.graphics = parse_graphics("vulkan");
    const WrittenLink link = write_link({state});
    EXPECT_EQ(link.fragment, "#lesson=ids&color=warp&without=%E5%85%94.obj");
    EXPECT_THAT(link.caveat(), HasSubstr("your file '兔.obj' or your Vulkan device"));
    EXPECT_THAT(read_link(link.fragment).guesses(), ElementsAre(HasSubstr("'兔.obj'")));
}

TEST(Link, FilesAreNotTakenForLinks) {
    for (const char* name : {"#1.obj", "take #2.obj", "notes.html", "banks"})
        EXPECT_FALSE(is_link(name)) << name;
}

TEST(LinkCommand, RemembersThePageAndItsLinksOpen) {
    const Scratch scratch;
    const WorkingFolder folder(scratch);
    const Ran bare = run_warpglass({"link", "banks", "--set", "padding=1"});
    EXPECT_EQ(bare.out, "index.html#lesson=banks&padding=1\n");
    EXPECT_THAT(bare.err, HasSubstr("--page"));
    EXPECT_EQ(run_warpglass({"link", "banks", "--page", "javascript:alert(1)"}).status, 2);
    EXPECT_EQ(run_warpglass({"link", "ten_minutes", "--step", "padding", "--present", "--page",
                             "https://example.org/gpu/?a=1&b=2#lesson=ids"})
                  .out,
              "https://example.org/gpu/?a=1&b=2#tour=ten_minutes/padding&present\n");
    EXPECT_THAT(
        run_warpglass({"link", "banks", "--embed", "--controls", "padding,swizzle", "--theme", "light"}).out,
        testing::StartsWith("<iframe src=\"https://example.org/gpu/?a=1&amp;b=2#lesson=banks&amp;"
                            "embed=padding,swizzle&amp;theme=light\" "));
    // Rows of 34 words put two lanes in each bank.
    const Ran measured =
        run_warpglass({"measure", "--json", "https://example.org/#tour=ten_minutes/padding&padding=2"});
    EXPECT_THAT(split(trim(measured.out), '\n'), ElementsAre(HasSubstr(R"("name":"wavefronts","value":2,)")));
    EXPECT_EQ(run_warpglass({"measure", "#lesson=banks&padding=x"}).status, 2);
}

}  // namespace
}  // namespace wg
