// Monkey tests: random input and extreme settings. WARPGLASS_THOROUGH=1 runs the long versions.
#include <random>

#include "core/text.h"
#include "platform/system.h"
#include "support/driver.h"
#include "support/patterns.h"
#include "ui/screen/commands.h"

namespace wg {
namespace {

bool is_thorough() {
    return environment_variable("WARPGLASS_THOROUGH").has_value();
}

unsigned monkey_seed() {
    return static_cast<unsigned>(
        parse_integer(environment_variable("WARPGLASS_SEED").value_or("1")).value_or(1));
}

// No message may come from a library's exception, which names a function instead of the cause.
void expect_own_words(const Session& session) {
    for (const Message& message : {session.message, session.panel_message})
        EXPECT_THAT(message.text, Not(HasPattern("std::|::at|::_M_|::substr|bad[ _]|json\\.exception")));
}

class Monkey {
public:
    Monkey(Driver& driver, unsigned seed) : driver_(driver), dice_(seed) {}

    // Performs one random action and returns its description.
    std::string act() {
        const size_t kind = below(100);
        if (kind < 28 || driver_.log().items.empty()) return press();
        if (kind < 30) return resize();
        const std::string id =
            std::next(driver_.log().items.begin(), std::ssize(driver_.log().items) * below(1000) / 1000)
                ->first;
        // Close the file picker, because it can reach files that do not belong to the test.
        if (driver_.log().items.contains("picker/path")) {
            driver_.press(ImGuiKey_Escape);
            return "Escape";
        }
        return use_mouse(id, kind);
    }

    // Like act(), but stays in the Save dialog, and mostly on its preview.
    std::string act_on_figure() {
        if (!driver_.log().items.contains("save/file")) driver_.press(ImGuiMod_Ctrl | ImGuiKey_P);
        std::vector<std::string> ids;
        for (const auto& [id, box] : driver_.log().items) {
            const bool is_tool = id.starts_with("annotate/") && !id.starts_with("annotate/label=");
            if (is_tool || id.starts_with("save/"))
                ids.insert(ids.end(), id == "annotate/preview" ? 40 : is_tool ? 4 : 1, id);
        }
        const size_t kind = below(100);
        if (kind < 2) return resize();
        if (kind >= 12) return use_mouse(ids[below(ids.size())], 60 + below(40));
        const std::array<ImGuiKeyChord, 4> keys{ImGuiKey_Escape, ImGuiKey_Delete, ImGuiMod_Ctrl | ImGuiKey_Z,
                                                ImGuiMod_Ctrl | ImGuiKey_Y};
        const ImGuiKeyChord key = keys[below(keys.size())];
        driver_.press(key);
        return key_name(key);
    }

private:
    std::string use_mouse(const std::string& id, size_t kind) {
        const ImVec2 at = driver_.in(id, {share(), share()});
        if (kind < 75) {
            driver_.click(at);
        } else if (kind < 87) {
            driver_.drag(at, at + ImVec2(share() - 0.5F, share() - 0.5F) * 400, static_cast<int>(below(3)));
        } else if (kind < 94) {
            driver_.scroll(at, share() * 20 - 10);
        } else {
            const std::array texts{"",           "0",   "-1",           "1e99", "lane / 0",
                                   "lane << 70", "3x5", "线程 <b>%s{}", "2,5",  "(((("};
            driver_.click(at);
            driver_.enter_text(texts[below(texts.size())]);
            driver_.press(ImGuiKey_Enter);
        }
        return fmt::format("mouse {} on {}", kind, id);
    }

    size_t below(size_t count) { return dice_() % count; }
    float share() { return static_cast<float>(below(1001)) / 1000; }

    std::string press() {
        const WindowCommand& command = window_commands()[below(window_commands().size())];
        const ImGuiKeyChord key = below(8) == 0    ? ImGuiKey_Escape
                                  : below(16) == 0 ? ImGuiKey_Tab
                                                   : command.keys.front();
        driver_.press(key);
        return key_name(key);
    }

    std::string resize() {
        const std::array<Extent, 8> sizes{
            {{1, 1}, {900, 2}, {3, 700}, {800, 450}, {1280, 720}, {1600, 900}, {1600, 900}, {2560, 1440}}};
        driver_.size() = sizes[below(sizes.size())];
        driver_.settle();
        if (driver_.size().area() < 10'000) driver_.size() = {1600, 900};
        driver_.settle();
        return "resize";
    }

    Driver& driver_;
    std::mt19937 dice_;
};

TEST(Monkey, NoActionCrashesHangsOrOutgrowsTheCaches) {
    const int actions = is_thorough() ? 10'000 : 340;
    const int visits = static_cast<int>(lessons().size()) * (is_thorough() ? 5 : 1);
    const Scratch scratch;
    const WorkingFolder inside(scratch);
    Driver driver("ids", "auto", "recorded");
    Monkey monkey(driver, monkey_seed());
    for (int visit = 0; visit < visits; ++visit) {
        const Lesson& lesson = lessons()[visit % lessons().size()];
        driver.session().open({opening_state(lesson, {parse_graphics("auto"), parse_compute("recorded")})});
        driver.settle();
        for (int action = actions * visit / visits; action < actions * (visit + 1) / visits; ++action) {
            const std::string done = monkey.act();
            SCOPED_TRACE(
                fmt::format("action {}, {}, in {}", action, done, driver.session().state().lesson->name));
            expect_own_words(driver.session());
            // The heaviest scenes have their own test, and would make this one slow.
            const Settings& settings = driver.session().settings();
            if (settings.has("detail") && std::stoi(settings.get("detail")) > 16)
                driver.session().set({{"detail", "4"}});
        }
        // The limit is the caches' total capacity, plus room for what is on screen.
        EXPECT_LT(heap_bytes() >> 20, 1200U);
        if (is_thorough())
            fmt::print("{} MiB after {} actions\n", heap_bytes() >> 20, actions * (visit + 1) / visits);
    }
}

TEST(Monkey, NoActionInTheSaveDialogCrashesIt) {
    const Scratch scratch;
    const WorkingFolder inside(scratch);
    Driver driver("coalescing", "model", "recorded");
    Monkey monkey(driver, monkey_seed());
    for (int action = 0; action < (is_thorough() ? 2000 : 150); ++action) {
        SCOPED_TRACE(fmt::format("action {}, {}", action, monkey.act_on_figure()));
        EXPECT_THAT(driver.text(), Not(HasPattern("std::|::at|::_M_|::substr")));
        expect_own_words(driver.session());
    }
}

// Under AddressSanitizer the heap's size is unknown, and its leak checker does this job.
TEST(Monkey, RepeatingTheSameActionsTakesNoMoreMemory) {
    if (heap_bytes() == 0) GTEST_SKIP() << "the allocator does not report its size";
    Driver driver("ids", "model", "recorded");
    const auto heap_after_a_round = [&] {
        for (const char* name : {"ids", "banks", "roofline"}) {
            driver.open_lesson(name);
            for (const Preset& preset : find_lesson(name)->presets) driver.click("try/" + preset.name);
        }
        return heap_bytes();
    };
    // The first two rounds fill the caches. A leaked view would cost about a megabyte per click.
    heap_after_a_round();
    const size_t settled = heap_after_a_round();
    heap_after_a_round();
    EXPECT_LT(heap_after_a_round(), settled + (1 << 20));
}

std::vector<std::string> bounds_of(const SettingSpec& spec) {
    std::vector<std::string> values;
    const SettingType& type = spec.type;
    if (type.kind == SettingKind::toggle) return {"off", "on"};
    if (type.kind == SettingKind::integer || type.kind == SettingKind::number) {
        values = {fmt::format("{:.9g}", type.min), fmt::format("{:.0f}", type.max)};
        if (!is_thorough() && (spec.key == "detail" || spec.key == "work")) values.pop_back();
    } else if (type.kind == SettingKind::text) {
        values = {"1x1", "1x8192",   "8192x1",    "1024x1", "1x1024",          "1x1x64",     "0,0",
                  "1,1", "-100,100", "8191,8191", "0",      "-1,-1,2,-1,-1,2", "0,0,0,0,0,0"};
        if (is_thorough()) values.emplace_back("8192x8192");
    }
    for (const Choice& choice : type.choices) {
        if (is_thorough() || &choice == &type.choices.front() || &choice == &type.choices.back())
            values.push_back(choice.value);
    }
    std::erase_if(values, [&](const std::string& value) {
        return error_of([&] { spec.canonical(value); }) != "(no error)";
    });
    return values;
}

class AtBounds : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Of, AtBounds, testing::ValuesIn(every_lesson_name()),
                         [](const auto& each) { return each.param; });

TEST_P(AtBounds, EverySettingGivesAViewOrAReason) {
    Driver driver(GetParam(), is_thorough() ? "auto" : "model", "recorded");
    Session& session = driver.session();
    int tried = 0;
    int refused = 0;
    for (const SettingSpec& spec : find_lesson(GetParam())->defaults.specs()) {
        Assignments changes;
        for (const Condition& condition : spec.conditions) {
            if (!condition.negated) changes[condition.key] = condition.values.front();
        }
        for (const std::string& value : bounds_of(spec)) {
            changes[spec.key] = value;
            SCOPED_TRACE(describe(changes));
            State state = opening_state(*session.state().lesson, session.state().devices);
            state.settings.set(changes);
            session.open({state});
            driver.settle();
            expect_own_words(session);
            EXPECT_TRUE(session.message.is_error || session.main().job.settings == state.settings);
            if (session.message.is_error || session.panel_message.is_error) {
                // The default, or a value that the window itself offers, must work.
                EXPECT_NE(value, spec.default_value) << session.message.text;
                EXPECT_EQ(std::ranges::count(spec.type.choices, value, &Choice::value), 0)
                    << session.message.text;
                ++refused;
            }
            ++tried;
        }
    }
    EXPECT_GT(tried, 1);
    EXPECT_LT(refused, tried / 2);
}

}  // namespace
}  // namespace wg
