#include "ui/screen/links.h"

#include "core/text.h"
#include "support/driver.h"
#include "support/patterns.h"
#include "ui/screen/address_history.h"
#include "ui/screen/spoken_page.h"

namespace wg {
namespace {

// A window that is told that it runs in a page, with the entries that a browser's history would get.
class InPage : public Driver {
public:
    explicit InPage(const std::string& fragment, Extent screen = {1600, 900})
        : Driver("start", "nvidia", "recorded", screen), entries{fragment} {
        ui().display.abilities = {.compiles = false,
                                  .has_live_devices = false,
                                  .has_windows = false,
                                  .has_all_keys = false,
                                  .own_address = "https://example.org/gpu/"};
        go(fragment);
    }

    void go(const std::string& fragment) {
        history_.follow(ui(), fragment);
        settle();
        note_address();
    }

    void note_address() {
        const std::optional<AddressHistory::Change> change = history_.change(ui());
        if (change) (change->is_new_entry ? entries.emplace_back() : entries.back()) = change->fragment;
    }

    void use(const std::string& id) {
        click(id);
        note_address();
    }

    std::vector<std::string> entries;

private:
    AddressHistory history_;
};

TEST(LinksInWindow, TheDesktopAsksForThePageOnceAndOpensAPastedLink) {
    Driver driver("banks", "nvidia", "auto");
    driver.click("padding=1");
    driver.press(ImGuiMod_Shift | ImGuiKey_C);
    driver.type("share/address", "my page");
    EXPECT_THAT(driver.text(), HasSubstr("'my page' is not a web address"));
    driver.type("share/address", "https://example.org/gpu/");
    driver.click("share/control=padding");
    driver.click("share/copy_html");
    EXPECT_THAT(ImGui::GetClipboardText(),
                HasSubstr("#lesson=banks&amp;padding=1&amp;embed=padding&amp;theme=light"));
    EXPECT_THAT(driver.log().misfits, IsEmpty());
    driver.click("share/close");
    driver.press(ImGuiMod_Shift | ImGuiKey_C);
    EXPECT_STREQ(ImGui::GetClipboardText(), "https://example.org/gpu/#lesson=banks&padding=1");
    driver.open_lesson("grid");
    driver.press(ImGuiMod_Ctrl | ImGuiKey_V);
    EXPECT_EQ(driver.setting("padding"), "1");
    ImGui::SetClipboardText("https://example.org/#lesson=banks&padding=99999");
    driver.press(ImGuiMod_Ctrl | ImGuiKey_V);
    EXPECT_THAT(driver.text(), HasSubstr("Cannot open this link. Bad value '99999' for padding."));
    EXPECT_EQ(driver.setting("padding"), "1");
}

TEST(LinksInWindow, EachClickIsAnEntryAndStepsAlongATimelineAreOne) {
    InPage page("#lesson=banks");
    page.use("padding=2");
    page.use("pin");
    for (int i = 0; i < 2; ++i) page.use("pass/forward");
    EXPECT_THAT(page.entries,
                ElementsAre("#lesson=banks", "#lesson=banks&padding=2", "#lesson=banks&padding=2&pin=on",
                            "#lesson=banks&padding=2&pass=2&pin.pass=0"));
}

TEST(LinksInWindow, BackRestoresTheUsersOwnFile) {
    const Scratch scratch;
    const std::string model = scratch.write("mine.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    InPage page("#lesson=ids");
    page.session().open_file(model);
    page.settle();
    page.note_address();
    page.use("toolbar/copy_link");
    EXPECT_THAT(page.text(), HasSubstr("A link cannot hold your file 'mine.obj'"));
    page.use("lesson/banks");
    page.go(page.entries.at(1));
    EXPECT_EQ(page.setting("scene"), model);
}

TEST(LinksInWindow, AnEmbeddedLessonHasOnlyItsPictureControlsAndResult) {
    for (const Extent size : {Extent{760, 520}, Extent{360, 520}}) {
        InPage page("#lesson=banks&embed=padding", size);
        page.use("padding=1");
        page.press(ImGuiKey_RightBracket);
        EXPECT_THAT(page.entries, ElementsAre("#lesson=banks&padding=1&embed=padding"));
        EXPECT_EQ(page.session().state().lesson->name, "banks");
        for (const char* id : {"swizzle=xor", "contents", "menu", "present"})
            EXPECT_FALSE(page.log().items.contains(id));
        EXPECT_THAT(lower_case(page.text()), HasSubstr("modelled"));
        page.expect_tidy();
    }
}

TEST(Abilities, APageOffersNothingThatItCannotDo) {
    InPage page("#lesson=ids");
    EXPECT_THAT(page.text(), AllOf(HasSubstr("Editing needs the desktop app"), Not(HasSubstr("Edit a copy")),
                                   Not(HasSubstr("this machine's GPU")), Not(HasSubstr("Run on this GPU"))));
    page.click("compute");
    EXPECT_TRUE(page.log().items.contains("compute=recorded:hopper"));
    EXPECT_FALSE(page.log().items.contains("compute=cuda"));
    page.press(ImGuiKey_Escape);
    page.press(ImGuiKey_F1);
    EXPECT_THAT(page.text(), AllOf(HasSubstr("Shift+P"), Not(HasSubstr("F5")), Not(HasSubstr("Quit")),
                                   Not(HasSubstr("second window")), Not(HasSubstr("Ctrl+T"))));
}

TEST(Abilities, APageHasNoControlThatOnlyAGpuOrACompilerReads) {
    const std::map<std::string, std::vector<std::string>> dead{
        {"shader", {"Loop budget", "Image size", "Time"}},
        {"kernel", {"Loop budget", "Check by counters", "Arguments of main", "Header folder"}},
        {"quads", {"Shader work"}}};
    for (const auto& [lesson, labels] : dead) {
        InPage page("#lesson=" + lesson + "&graphics=recorded");
        page.click("more");
        for (const std::string& label : labels) {
            EXPECT_THAT(page.log().texts, Not(testing::Contains(label))) << lesson;
            EXPECT_THAT(spoken_page(page.ui()).controls, Not(HasSubstr("<label>" + label))) << lesson;
        }
        page.ui().display.abilities = {};
        page.settle();
        EXPECT_THAT(page.log().texts, testing::IsSupersetOf(labels)) << "the desktop app has them";
    }
}

TEST(SpokenPage, HasTheOpenDialogsTextAndButtons) {
    InPage page("#lesson=banks&padding=2");
    const auto use = [&](const std::string& name) {
        use_spoken_control(page.ui(), name, "");
        page.settle();
        return spoken_page(page.ui());
    };
    const SpokenPage sharing = use("command/share");
    EXPECT_EQ(sharing.dialog, "Share this view");
    EXPECT_THAT(sharing.controls,
                AllOf(HasSubstr("<p>https://example.org/gpu/#lesson=banks&amp;padding=2</p>"),
                      HasSubstr("<p>&lt;iframe "), Not(HasSubstr("command/reset"))));
    EXPECT_THAT(use("widget/share/theme=dark").controls, HasSubstr(R"(aria-current="true">Dark</button>)"));
    EXPECT_EQ(use("widget/share/close").dialog, "");
    EXPECT_THAT(use("command/keys").controls, HasSubstr("<p>Shift+P</p><p>Presenter mode</p>"));
    use("widget/key_list/close");
    EXPECT_THAT(use("command/save_as").controls, HasSubstr(">SVG</button>"));
}

TEST(SpokenPage, FollowsTheScreenAndKeepsAHiddenResultHidden) {
    InPage page("#lesson=banks&padding=2");
    EXPECT_THAT(spoken_page(page.ui()).status, HasSubstr(" 2 passes for this warp, modelled"));
    use_spoken_control(page.ui(), "set/padding", "4");
    page.settle();
    const SpokenPage spoken = spoken_page(page.ui());
    EXPECT_THAT(spoken.text,
                AllOf(HasSubstr("<li>4 passes"), HasSubstr("<h2>Why?</h2>"), Not(HasSubstr("<<<"))));
    EXPECT_THAT(spoken.controls, HasSubstr(R"(<option value="4" selected>)"));
    for (const char* hiding : {"#lesson=banks&padding=4&predict", "#exercise=banks/column"}) {
        page.go(hiding);
        EXPECT_THAT(spoken_page(page.ui()).text, Not(HasPattern("<li>[0-9]+ pass"))) << hiding;
    }
}

}  // namespace
}  // namespace wg
