// What must hold for every exercise that comes with Warpglass.
#include <random>

#include "cli/exercise_check.h"
#include "core/files.h"
#include "core/text.h"
#include "documents/exercise_file.h"
#include "lessons/kernel/kernel_check.h"
#include "support/apis.h"
#include "support/driver.h"

namespace wg {
namespace {

class Exercises : public testing::TestWithParam<std::string> {
protected:
    Scratch scratch;
    WorkingFolder folder{scratch};
    TourPtr set = exercises_of(*find_lesson(GetParam()));
};

INSTANTIATE_TEST_SUITE_P(Of, Exercises, testing::ValuesIn(every_lesson_name()),
                         [](const auto& each) { return each.param; });

// Gives a guess, from the number of the question and the last answer that was shown.
using Guesser = std::function<double(size_t, double)>;

// Whether the guesser reaches the task before the cases run out. `results` are those of the cases.
bool reaches_task(const Exercise& exercise, const std::vector<Metric>& results, uint64_t seed,
                  const Guesser& guesser) {
    const std::vector<PredictionCase> cases = cases_of(exercise);
    Progress progress;
    double shown = 1;
    for (size_t asked = 0;; ++asked) {
        const Standing standing(exercise, progress, "day");
        if (standing.left() == 0) return true;
        const std::vector<size_t> unseen = standing.unseen(seed + asked);
        const auto next = std::ranges::find_if(unseen, [&](size_t number) {
            return !standing.rewards_repeating(*cases[number - 1].prediction, results[number - 1]);
        });
        if (next == unseen.end()) return false;
        const Prediction& prediction = *cases[*next - 1].prediction;
        const double guess = guesser(asked, shown);
        progress.tries[exercise.id].push_back(
            {"day", *next, guess, is_right_guess(prediction, results[*next - 1], guess)});
        shown = right_guess(prediction, results[*next - 1]);
    }
}

// These guessers are even told which answers occur.
void expect_guessing_to_fail(const Exercise& exercise, const std::vector<Metric>& results) {
    constexpr uint64_t students = 200;
    const std::vector<PredictionCase> cases = cases_of(exercise);
    std::vector<double> answers;
    answers.reserve(cases.size());
    for (size_t i = 0; i < cases.size(); ++i)
        answers.push_back(right_guess(*cases[i].prediction, results[i]));
    for (const double always : std::set(answers.begin(), answers.end()))
        EXPECT_FALSE(reaches_task(exercise, results, 1, [&](size_t, double) { return always; })) << always;
    uint64_t lucky = 0;
    for (uint64_t student = 1; student <= students; ++student) {
        std::mt19937 random(student);
        lucky += reaches_task(exercise, results, 100 * student,
                              [&](size_t, double) { return answers[random() % answers.size()]; })
                     ? 1
                     : 0;
    }
    EXPECT_LE(lucky, students / 12);
}

// Presses every button and types 1, 2, 3 and so on, and is even given the controls' solution.
void cycle_through_buttons(ExerciseChecker& checker, const Step& step) {
    for (int press = 0; press < 200 && checker.stage() != ExerciseStage::out_of_cases; ++press) {
        State state = step.state;
        state.settings.set(step.exercise->solution);
        checker.follow(&step, state);
        do checker.wait();
        while (checker.poll());
        const size_t choices = checker.has_case() ? checker.prediction().choices.size() : 0;
        checker.go_on(std::to_string(choices > 0 ? 1 + press / 2 % choices : 2 + press / 2));
    }
}

TEST_P(Exercises, CannotBeSolvedByCyclingOrGuessing) {
    ASSERT_TRUE(set);
    ExerciseChecker checker(local_backends(), {}, Threading::none);
    BlockingSession session(local_backends());
    for (const Step& step : set->steps) {
        const Exercise& exercise = *step.exercise;
        if (exercise.kernel) continue;
        SCOPED_TRACE(exercise.id);
        ASSERT_THAT(exercise.predictions, Not(IsEmpty()));
        std::vector<Metric> results;
        for (const PredictionCase& each : cases_of(exercise))
            results.push_back(result_of_case(session, step, each));
        EXPECT_GE(std::ssize(results), predictions_needed(exercise) + 3);
        expect_guessing_to_fail(exercise, results);
        cycle_through_buttons(checker, step);
        EXPECT_EQ(checker.stage(), ExerciseStage::out_of_cases);
        EXPECT_THAT(checker.progress.solved, IsEmpty());

        for (const Prediction& prediction : exercise.predictions)
            EXPECT_THAT(prediction.rule, Not(IsEmpty()));
        EXPECT_FALSE(verdict_on(session, step, {}).is_solved());
        for (const Assignments& wrong : exercise.wrong_answers) {
            const Verdict verdict = verdict_on(session, step, wrong);
            EXPECT_EQ(verdict.problem, "");
            EXPECT_FALSE(verdict.is_solved()) << describe(wrong);
        }
    }
}

void expect_no_result(Driver& driver) {
    const Results& results = driver.session().results();
    for (const ViewPtr& view : {results.main, results.panel}) {
        EXPECT_THAT(view->metrics, IsEmpty());
        for (const Block& block : view->body)
            EXPECT_FALSE(std::holds_alternative<Bars>(block) || std::holds_alternative<Plot>(block) ||
                         std::holds_alternative<Readout>(block));
    }
    driver.expect_tidy();
}

// Misses the first case, and gets the others right.
void make_predictions(Driver& driver) {
    Session& session = driver.session();
    const ExerciseChecker& checker = session.checker();
    for (bool is_first = true; checker.stage() == ExerciseStage::asking; is_first = false) {
        expect_no_result(driver);
        const double right = right_guess(checker.prediction(), checker.case_result());
        const double wrong = checker.prediction().choices.empty() ? 999'999 : right == 1 ? 2 : 1;
        const std::string unit =
            checker.prediction().choices.empty() ? guess_unit(checker.case_result()) : "";
        session.continue_exercise(fmt::format("{}{}", is_first ? wrong : right, unit));
        ASSERT_EQ(checker.stage(), ExerciseStage::answered) << session.message.text;
        EXPECT_EQ(checker.last_try().is_right, !is_first);
        if (is_first) {
            driver.settle();
            driver.expect_tidy();
        }
        session.continue_exercise();
        driver.settle();
    }
}

TEST_P(Exercises, CanBeSolvedInASmallWindow) {
    ASSERT_TRUE(set);
    EXPECT_THAT(set->aim, Not(IsEmpty()));
    EXPECT_GE(set->steps.size(), 2U);
    Driver driver(GetParam(), "model", "recorded", {1280, 720});
    Session& session = driver.session();
    for (size_t number = 0; number < set->steps.size(); ++number) {
        const Exercise& exercise = *set->steps[number].exercise;
        SCOPED_TRACE(exercise.id);
        EXPECT_GE(exercise.hints.size(), 2U);
        EXPECT_GE(exercise.kernel ? exercise.kernel->wrong.size() : exercise.wrong_answers.size(), 1U);
        session.go_to(set, number);
        driver.settle();
        if (!exercise.kernel) make_predictions(driver);
        for (size_t hint = 0; hint < exercise.hints.size(); ++hint) session.checker().take_hint();
        driver.settle();
        driver.expect_tidy();
        if (exercise.kernel) {
            EXPECT_THAT(driver.text(), HasSubstr(has_nvrtc() ? "Not met: " : "NVRTC"));
            continue;
        }
        ASSERT_EQ(session.checker().stage(), ExerciseStage::task);
        session.set(exercise.solution);
        driver.settle();
        expect_no_result(driver);
        driver.click("exercise/go_on");
        EXPECT_TRUE(session.checker().progress.solved.contains(exercise.id));
        driver.expect_tidy();
    }
}

TEST_P(Exercises, WithAKernelPassTheAuthorsCheck) {
    ASSERT_TRUE(set);
    if (!has_nvrtc()) GTEST_SKIP() << needs_nvrtc;
    BlockingSession session(local_backends());
    for (const Step& step : set->steps) {
        if (!step.exercise->kernel) continue;
        SCOPED_TRACE(step.exercise->id);
        EXPECT_THAT(read_file(step.exercise->kernel->start, "start"), HasSubstr(std::string(exercise_mark)));
        EXPECT_GE(step.exercise->kernel->tests.size(), 2U);
        EXPECT_EQ(check_exercise(session, step), 0);
    }
}

}  // namespace
}  // namespace wg
