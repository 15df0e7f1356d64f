#include <numeric>

#include "core/files.h"
#include "core/text.h"
#include "documents/exercise_file.h"
#include "platform/system.h"
#include "support/driver.h"
#include "support/patterns.h"

namespace wg {
namespace {

class Predictions : public testing::Test {
protected:
    Predictions() { driver.click("exercises"); }

    ExerciseStage stage() { return driver.session().checker().stage(); }
    std::string screen() { return replaced(driver.text(), "\n", " "); }
    // Worked out as a student would.
    int passes() { return std::gcd(32 + std::stoi(driver.setting("padding")), 32); }

    void predict(int guess) {
        driver.type("exercise/guess", std::to_string(guess));
        ASSERT_EQ(stage(), ExerciseStage::answered);
        driver.click("exercise/go_on");
    }

    Scratch scratch;
    WorkingFolder folder{scratch};
    Driver driver{"banks", "model", "recorded", {1440, 810}};
};

TEST_F(Predictions, ThreeRightOnesOpenTheTaskAndAFailedTryAddsOne) {
    for (int i = 0; i < 3; ++i) predict(passes());
    ASSERT_EQ(stage(), ExerciseStage::task);
    driver.click("padding=1");
    driver.click("exercise/go_on");
    EXPECT_THAT(screen(), HasSubstr("Not met: 4,224 B shared memory, but the goal is at most 4,096"));
    EXPECT_THAT(screen(), HasSubstr("GB/s"));

    driver.click("exercise/go_on");
    predict(passes());
    EXPECT_EQ(driver.setting("padding"), "1");
    driver.click("padding=0");
    driver.click("swizzle=xor");
    EXPECT_THAT(driver.session().checker().progress.solved, IsEmpty());
    driver.click("exercise/go_on");
    EXPECT_THAT(screen(), HasSubstr("Solved."));

    // Reopening the exercises starts at the first unsolved one.
    driver.press(ImGuiKey_Q);
    EXPECT_FALSE(driver.session().tour());
    driver.press(ImGuiKey_Q);
    EXPECT_EQ(driver.session().step_number(), 1U);
}

TEST_F(Predictions, CanBeMadeWithTheKeyboardAlone) {
    driver.type("exercise/guess", std::to_string(passes()));
    for (int i = 0; i < 2; ++i) {
        driver.press(ImGuiKey_Enter);
        driver.enter_text(std::to_string(passes()));
        driver.press(ImGuiKey_Enter);
        EXPECT_THAT(screen(), HasSubstr("Right: the answer is"));
    }
    driver.press(ImGuiKey_Enter);
    EXPECT_EQ(stage(), ExerciseStage::task);
}

TEST_F(Predictions, NoKeyRevealsTheResultOrChangesTheCase) {
    const Settings asked = driver.session().settings();
    for (const ImGuiKeyChord key : std::vector<ImGuiKeyChord>{
             ImGuiKey_H, ImGuiKey_H, ImGuiKey_P, ImGuiKey_1, ImGuiKey_2, ImGuiKey_V, ImGuiKey_L, ImGuiKey_R,
             ImGuiKey_Enter, ImGuiKey_F5, ImGuiKey_I, ImGuiMod_Shift | ImGuiKey_I, ImGuiKey_V, ImGuiKey_F5}) {
        driver.press(key);
        SCOPED_TRACE(key);
        EXPECT_EQ(stage(), ExerciseStage::asking);
        EXPECT_EQ(driver.session().settings(), asked);
        for (const char* result : {"GB/s", "µs", "for this warp"})
            EXPECT_THAT(screen(), Not(HasSubstr(result)));
        EXPECT_THAT(screen(), Not(HasPattern("[0-9] pass")));
    }
}

TEST_F(Predictions, OnlyAClearAnswerCounts) {
    driver.click("exercise/check");
    EXPECT_THAT(screen(), HasSubstr("Type your prediction first."));
    driver.type("exercise/guess", "two");
    EXPECT_THAT(screen(), HasSubstr("'two' is not a number"));
    // Leaving the field is no answer, but the button is.
    driver.click("exercise/guess");
    driver.enter_text(std::to_string(passes()));
    driver.click(driver.in("exercise/guess") - ImVec2(400, 0));
    EXPECT_THAT(driver.session().checker().progress.tries, IsEmpty());
    driver.click("exercise/check");
    EXPECT_THAT(screen(), HasSubstr("Right: the answer is"));
}

TEST_F(Predictions, NoCaseComesTwiceInADayAndAllComeBackTheNext) {
    std::set<std::string> seen;
    while (stage() == ExerciseStage::asking) {
        EXPECT_TRUE(seen.insert(driver.setting("padding")).second);
        predict(33);
    }
    // Of ten cases, four misses leave six, where seven would be needed.
    EXPECT_EQ(seen.size(), 4U);
    driver.click("swizzle=xor");
    EXPECT_THAT(screen(), HasSubstr("come back tomorrow"));
    EXPECT_THAT(driver.session().checker().progress.solved, IsEmpty());

    add_progress(progress_file(), driver.session().checker().progress);
    Driver later("banks");
    later.click("exercises");
    later.session().checker().progress = read_progress(progress_file());
    later.settle();
    EXPECT_EQ(later.session().checker().stage(), ExerciseStage::out_of_cases);

    write_file(progress_file(), replaced(read_file(progress_file(), "progress"), today(), "2026-01-01"));
    later.session().checker().progress = read_progress(progress_file());
    later.press(ImGuiKey_Q);
    later.press(ImGuiKey_Q);
    EXPECT_EQ(later.session().checker().stage(), ExerciseStage::asking);
    EXPECT_EQ(later.session().checker().standing().left(), 3);
}

TEST(Prediction, APictureOrCodeThatGivesTheAnswerAwayIsHiddenToo) {
    for (const auto& [lesson, giveaway] : {std::pair("start", "block 1"), {"earlyz", "layers.cu"}}) {
        Driver driver(lesson, "model", "recorded");
        EXPECT_THAT(driver.text(), HasSubstr(giveaway));
        driver.press(ImGuiKey_Q);
        EXPECT_THAT(driver.text(), Not(HasSubstr(giveaway)));
    }
}

TEST(Prediction, GuessesAreReadAsPeopleTypeThem) {
    const Metric count = count_metric("", 1600, "", {});
    const Metric share = share_metric("", 2.0 / 3, "", {});
    for (const char* typed : {"1600", " 1,600 ", "１６００", "1.6e3", "1600.0"})
        EXPECT_EQ(parse_guess({}, count, typed), 1600) << typed;
    for (const char* typed : {"1,6", "0,250", "16 00", "1600%", "nan"})
        EXPECT_THAT(error_of([&] { parse_guess({}, count, typed); }), HasSubstr("not a number")) << typed;
    for (const char* typed : {"67", "67%", "67 %"}) EXPECT_EQ(parse_guess({}, share, typed), 67) << typed;
    EXPECT_THAT(error_of([&] { parse_guess({}, share, "0.67"); }), HasSubstr("Type 67 for 67%"));

    EXPECT_FALSE(is_right_guess({}, count, 1599));
    EXPECT_TRUE(is_right_guess({}, share, 66));
    EXPECT_FALSE(is_right_guess({}, share, 65));
    EXPECT_TRUE(is_right_guess({.tolerance = 0.1}, count, 1440));
    EXPECT_FALSE(is_right_guess({.tolerance = 0.1}, count, 1761));
}

TEST(Prediction, TheSamplesOpenWhole) {
    const Tour tour = read_exercises(test_file("formats/exercises_with_kernels/week3.exercises"));
    const std::vector<Prediction>& predictions = tour.steps.at(0).exercise->predictions;
    ASSERT_EQ(predictions.size(), 2U);
    EXPECT_EQ(predictions[0].cases.size(), 6U);
    EXPECT_EQ(predictions[0].cases[2], (Assignments{{"padding", "3"}}));
    EXPECT_EQ(predictions[1].tolerance, 0.05);
    EXPECT_EQ(tour.steps.at(1).exercise->kernel->tests.size(), 2U);

    const Progress progress = read_progress(test_file("formats/progress_tries_v1.txt"));
    EXPECT_THAT(progress.tries.at("banks/column"),
                ElementsAre(Try{"2026-10-05", 4, 2, false}, Try{"2026-10-05", 7, 8, true}));
    EXPECT_EQ(progress.tries.at("week 3.exercises/my pad").size(), 1U);
}

TEST(Prediction, AnAuthorsMistakesAreNamed) {
    const Scratch scratch;
    const std::string sample = read_file(test_file("formats/exercises_v1.exercises"), "sample");
    const auto checked = [&](const std::string& lines) {
        return run_warpglass({"exercises", scratch.write("mine.exercises", sample + lines), "--check"});
    };
    // One line is enough if the controls have enough values.
    EXPECT_EQ(
        run_warpglass({"exercises",
                       scratch.write("one.exercises",
                                     "Warpglass exercises 1\nexercise: a\nlesson: memory\npreset: constant\n"
                                     "task: One pass.\ncontrols: addresses\ngoal: constant_passes = "
                                     "1\nsolution: addresses=1\npredict: constant_passes\n"),
                       "--check"})
            .status,
        0);
    for (const auto& [lines, cause] :
         {std::pair("predict: wavefronts\ncases: padding=1, 2\n", "needs at least 5"),
          {"predict: wavefronts\ncases: padding=1, 3, 5, 7, 8\n", "Over half have the same answer"},
          {"predict: passes\n", "no modelled count 'passes'"},
          {"predict: wavefronts\ncases: padding=9..1\n", "must count upwards"},
          {"predict: wavefronts\ncases: pad=1\n", "'pad'"},
          {"predict: wavefronts about 5\n", "Write a metric's name"},
          {"predict: wavefronts\nchoice: = 1: One\nchoice: > 1: More\n", "at least three choices"},
          {"predict: wavefronts\nchoice: = 1: A\nchoice: = 2: B\nchoice: = 4: C\n", "None of the choices"},
          {"hide: panel\n", "not 'panel'"},
          {"cases: padding=1\n", "belongs to a prediction"}}) {
        const Ran ran = checked(lines);
        EXPECT_EQ(ran.status, 2);
        EXPECT_THAT(ran.out + ran.err, HasSubstr(cause));
    }
}

}  // namespace
}  // namespace wg
