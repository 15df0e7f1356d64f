#include "cli/submission_check.h"

#include <condition_variable>
#include <thread>

#include "core/paths.h"
#include "core/task.h"
#include "core/terminal.h"
#include "core/text.h"
#include "documents/csv.h"
#include "documents/submissions.h"
#include "platform/programs.h"
#include "session/exercise_checker.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

constexpr std::chrono::seconds longest_submission{120};

struct Mark {
    std::string verdict;
    std::string reason;
};

Mark mark_of(const Verdict& verdict) {
    // In the order of KernelFault.
    constexpr std::array faults{"goal not met", "does not compile", "mistake", "wrong output"};
    return {!verdict.problem.empty() ? "not checked"
            : verdict.is_solved()    ? "solved"
                                     : faults.at(static_cast<size_t>(verdict.fault)),
            verdict.summary()};
}

// A compiler cannot be given a path with a quote or a line break, so such a file is checked as a copy.
Verdict verdict_on_file(BlockingSession& session, const Step& step, const fs::path& file) {
    if (full_path(file).string().find_first_of("\"\r\n") == std::string::npos)
        return verdict_on_kernel(session, step, file.string());
    const TemporaryFolder folder;
    const fs::path copy = folder.path() / "submission.cu";
    fs::copy_file(file, copy);
    return verdict_on_kernel(session, step, copy.string());
}

// The model ends an endless loop by itself. The time limit is for all else, such as a compiler that is stuck.
Mark mark_within_limit(BlockingSession& session, const Step& step, const fs::path& file) {
    std::stop_source too_long;
    const std::jthread timer([&](const std::stop_token& finished) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, finished, longest_submission, [] { return false; });
        if (!finished.stop_requested()) too_long.request_stop();
    });
    const TaskScope scope(too_long.get_token());
    try {
        return mark_of(verdict_on_file(session, step, file));
    } catch (const Cancelled&) {
        return {"not checked", fmt::format("It took over {} seconds.", longest_submission.count())};
    } catch (const std::exception&) {
        return {"not checked", message_of(std::current_exception())};
    }
}

// A spreadsheet would turn the student number 0042 into 42, and round a long one.
std::string kept_as_text(const std::string& name) {
    constexpr size_t most_exact_digits = 11;
    const std::optional<int64_t> whole = parse_integer(name);
    const bool is_unchanged =
        !parse_number(name) || (whole && std::to_string(*whole) == name && name.size() <= most_exact_digits);
    return terminal_text(is_unchanged ? name : "'" + name);
}

}  // namespace

std::string check_submissions(BlockingSession& session, const std::vector<TourPtr>& sets,
                              const fs::path& folder) {
    std::vector<const Step*> steps;
    std::vector<std::string> names;
    for (const TourPtr& set : sets) {
        for (const Step& step : set->steps) {
            if (!step.exercise->kernel) continue;
            steps.push_back(&step);
            names.push_back(step.name);
        }
    }
    if (steps.empty())
        throw InputError("None of these exercises has a kernel to edit, so there is nothing to hand in.");
    const std::vector<Submission> submissions = find_submissions(folder, names);
    // A faulty exercise or a missing compiler must stop the command, and not fail every student.
    for (const Step* step : steps) {
        const Verdict verdict = verdict_on_kernel(session, *step, step->exercise->kernel->reference);
        if (!verdict.problem.empty()) throw InputError("{}: {}", step->name, verdict.problem);
    }
    std::string table = csv_line({"student", "exercise", "verdict", "reason", "file"});
    for (const Submission& each : submissions) {
        report_progress({"Checking submissions", static_cast<double>(&each - submissions.data()) /
                                                     static_cast<double>(submissions.size())});
        const Mark mark = each.file.empty()
                              ? Mark{each.is_ambiguous ? "not checked" : "missing", each.why_no_file}
                              : mark_within_limit(session, *steps[each.exercise], each.file);
        table += csv_line(
            {kept_as_text(each.student), names[each.exercise], mark.verdict,
             terminal_text(replaced(mark.reason, "\n", " ")),
             each.file.empty() ? "" : terminal_text(each.file.lexically_relative(folder).generic_string())});
    }
    return table;
}

}  // namespace wg
