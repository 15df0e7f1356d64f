#include "lessons/shared/stepper/stepper.h"

#include <mutex>
#include <thread>

#include "core/error.h"
#include "core/lru_cache.h"
#include "core/slices.h"
#include "core/task.h"
#include "core/text.h"
#include "lessons/shared/stepper/lanes.h"
#include "lessons/shared/stepper/memory.h"
#include "lessons/shared/stepper/timeline.h"
#include "settings/setting_types.h"

namespace wg {
namespace {

using TracePtr = std::shared_ptr<const ptx::BlockTrace>;

// One of the threads in a finding.
struct Chosen {
    const ptx::Finding* finding = nullptr;
    size_t witness = 0;
};

Chosen chosen_by(const std::vector<ptx::Finding>& findings, int mistake) {
    for (const ptx::Finding& finding : findings) {
        if (mistake >= 1 && mistake <= std::ssize(finding.witnesses))
            return {&finding, static_cast<size_t>(mistake - 1)};
        mistake -= static_cast<int>(finding.witnesses.size());
    }
    return {};
}

struct KindNames {
    const char* title;
    const char* tag;
};

KindNames names_of(ptx::FindingKind kind) {
    constexpr std::array<KindNames, 7> names{{{"A race", "race"},
                                              {"Out of bounds", "bounds"},
                                              {"A misaligned address", "misaligned"},
                                              {"Uninitialised data", "unset"},
                                              {"A barrier that not all threads reach", "barrier"},
                                              {"A failed assertion", "assert"},
                                              {"An endless loop", "endless"}}};
    return names.at(static_cast<size_t>(kind));
}

std::string link_label(const ptx::Finding& finding, size_t index) {
    const ptx::Witness& witness = finding.witnesses[index];
    if (finding.witnesses.size() == 1) return "Show where";
    const bool are_alike = finding.witnesses[0].action == finding.witnesses[1].action;
    const char* what = !witness.action                        ? "barrier"
                       : witness.action == ptx::Action::load  ? "read"
                       : witness.action == ptx::Action::store ? "write"
                                                              : "atomic";
    return fmt::format("Go to the {}{}", are_alike ? (index == 0 ? "first " : "second ") : "", what);
}

const char* verb_of(const ptx::Witness& witness) {
    return witness.action == ptx::Action::load    ? "reads"
           : witness.action == ptx::Action::store ? "writes"
                                                  : "updates";
}

// The trace knows the arrays' names in the source, so it can say more briefly what the finding says.
Text card_of(const ptx::BlockTrace& trace, const ptx::Finding& finding) {
    Text card{.text = finding.message, .ink = Ink::bad, .title = names_of(finding.kind).title};
    const auto cell = finding.witnesses.empty() ? std::nullopt : cell_of(trace, finding.witnesses[0]);
    if (cell) {
        const ptx::TracedArray& array = trace.arrays[cell->first];
        const bool is_race = finding.kind == ptx::FindingKind::race;
        card.title += (is_race ? " on " : ": ") + stepper::cell_name(array, cell->second);
        const bool is_one_block = finding.witnesses.front().block == finding.witnesses.back().block;
        const auto deed = [&](const ptx::Witness& witness) {
            return fmt::format("{}{} {} it on line {}", stepper::thread_index(trace, witness.thread),
                               is_race && is_one_block ? "" : fmt::format(" of block {}", witness.block),
                               verb_of(witness), witness.place.line);
        };
        if (is_race)
            card.text = fmt::format("Thread {}, and thread {}. Nothing decides which comes first.",
                                    deed(finding.witnesses.front()), deed(finding.witnesses.back()));
        if (finding.kind == ptx::FindingKind::out_of_bounds && array.data && !array.is_single &&
            !array.is_shown_as_words)
            card.text = fmt::format("Thread {}, but the array has {}.", deed(finding.witnesses[0]),
                                    count_of(array.elements(), "element"));
    }
    return card;
}

void add_findings(Stepper& made, SourceFile& file, const std::string& path,
                  const std::vector<ptx::Finding>& findings, const ptx::BlockTrace& trace,
                  const StepKeys& keys) {
    int mistake = 0;
    for (const ptx::Finding& finding : findings) {
        // The text must name the threads that the picture shows.
        const ptx::Finding shown = own_version(trace, finding);
        const KindNames names = names_of(finding.kind);
        Text card = card_of(trace, shown);
        // The code for stepping keeps branches that never run, which can mislead its advice.
        if (!finding.fix.empty()) card.text += " " + (shown.places == finding.places ? finding : shown).fix;
        for (size_t index = 0; index < shown.witnesses.size(); ++index) {
            card.actions.push_back({link_label(shown, index),
                                    {{keys.block, std::to_string(shown.witnesses[index].block)},
                                     {keys.step, "0"},
                                     {keys.mistake, std::to_string(++mistake)}}});
        }
        for (const ptx::Place& place : finding.places) {
            if (place.file != path) continue;
            LineNote& tag = file.tags[place.line - 1] = {0, names.tag, Ink::bad, shown.message};
            const auto here = std::ranges::find(shown.witnesses.rbegin(), shown.witnesses.rend(), place,
                                                &ptx::Witness::place);
            if (!card.actions.empty())
                tag.on_click =
                    card.actions[here == shown.witnesses.rend() ? 0 : shown.witnesses.rend() - here - 1];
        }
        made.findings.emplace_back(std::move(card));
    }
}

// Marks the chosen thread and its element, and says what the other thread does to it.
std::optional<Text> mark_mistake(stepper::Moment& moment, const ptx::Finding& finding, size_t index) {
    const ptx::Witness& witness = finding.witnesses[index];
    const auto cell = cell_of(moment.trace, witness);
    if (cell) moment.mark = {cell->first, cell->second};
    const bool is_there = moment.step().warp == witness.thread / ptx::warp_size &&
                          moment.line_of(moment.index) == witness.place.line;
    if (!is_there) return std::nullopt;
    moment.marked_lane = static_cast<int>(witness.thread % ptx::warp_size);
    const std::string thread = "Thread " + stepper::thread_index(moment.trace, witness.thread);
    if (!cell) return Text{finding.message, Ink::bad};
    const std::string access =
        fmt::format("{} {} {} here", thread, verb_of(witness),
                    stepper::cell_name(moment.trace.arrays[cell->first], cell->second));
    if (finding.kind == ptx::FindingKind::uninitialized)
        return Text{access + ", but nothing has written it.", Ink::bad};
    if (finding.kind == ptx::FindingKind::out_of_bounds)
        return Text{access + ", which is outside the array.", Ink::bad};
    if (finding.witnesses.size() != 2) return Text{finding.message, Ink::bad};
    const ptx::Witness& other = finding.witnesses[1 - index];
    return Text{fmt::format("{}. Thread {}{} {} it on line {}, and may come before or after.", access,
                            stepper::thread_index(moment.trace, other.thread),
                            other.block == witness.block ? "" : fmt::format(" of block {}", other.block),
                            verb_of(other), other.place.line),
                Ink::bad};
}

std::string why_no_steps(const ptx::BlockTrace& trace) {
    if (!trace.refusal.empty()) return "This block cannot be stepped. Not supported: " + trace.refusal;
    return trace.ending == ptx::Ending::finished
               ? "This block runs no line of your code. The kernel may be a library's, so choose another "
                 "launch."
               : "This block never starts, because a mistake in an earlier one ends the launch.";
}

Diagram step_diagram(const stepper::Moment& moment) {
    Diagram diagram{.id = "step", .size = {moment.width(), 0}, .may_shrink = !moment.keys.is_in_panel};
    add_lanes(diagram, moment);
    add_memory(diagram, moment);
    add_variables(diagram, moment);
    return diagram;
}

}  // namespace

TracePtr cached_trace(const ptx::SavedLaunchPtr& launch, uint64_t block) {
    // The key keeps the launch alive, so its address cannot be used again.
    static LruCache<std::pair<ptx::SavedLaunchPtr, uint64_t>, TracePtr> cache(4);
    static std::mutex mutex;
    {
        const std::scoped_lock lock(mutex);
        if (const TracePtr* known = cache.find({launch, block})) return *known;
    }
    const auto keep_going = [stop = task_stop_token()](const ptx::Progress& /*progress*/) {
        return !should_stop(stop);
    };
    auto trace = std::make_shared<const ptx::BlockTrace>(ptx::trace_block(
        *launch, block,
        {.threads = std::max(std::thread::hardware_concurrency(), 1U), .keep_going = keep_going}));
    throw_if_cancelled();
    const std::scoped_lock lock(mutex);
    return cache.add({launch, block}, std::move(trace));
}

const SettingsTable<StepSettings>& step_settings_table() {
    static const auto built = [] {
        const StepKeys keys;
        SettingsTable<StepSettings> t;
        t.add(&StepSettings::step, setting_types::steps(ptx::BlockTrace::most_steps, 0.5F),
              {keys.step, "Step", "In each step, one warp runs one line.", Placement::main});
        t.add(&StepSettings::at_block, setting_types::integer(0, INT32_MAX),
              {keys.block, "Block", "The block to step through, numbered with x changing fastest.",
               Placement::picture});
        t.add(&StepSettings::mistake, setting_types::integer(0, 9999),
              {keys.mistake, "Mistake", "The thread of a finding to mark, from 1. A race has two.",
               Placement::picture});
        return t;
    }();
    return built;
}

Stepper make_stepper(const ptx::SavedLaunchPtr& launch, const std::vector<ptx::Finding>& findings,
                     const StepSettings& settings, const std::string& path, SourceFile& file,
                     const StepKeys& keys) {
    Chosen chosen = chosen_by(findings, settings.mistake);
    Stepper made{.block = std::min<uint64_t>(settings.at_block, launch->launch.grid.count() - 1)};
    if (chosen.finding != nullptr && settings.at_block == 0)
        made.block = chosen.finding->witnesses[chosen.witness].block;
    if (chosen.finding != nullptr && made.block != chosen.finding->witnesses[chosen.witness].block)
        chosen = {};
    const TracePtr trace = cached_trace(launch, made.block);
    add_findings(made, file, path, findings, *trace, keys);
    made.steps = static_cast<int>(trace->steps.size());
    if (trace->steps.empty()) {
        made.picture = {Text{why_no_steps(*trace), Ink::warning}};
        return made;
    }
    if (!trace->has_variables)
        made.notes.emplace_back(
            "There is no debug information, so the steps are those of the optimised code, with no "
            "variables.");
    if (!trace->refusal.empty())
        made.notes.push_back("The steps end early. Not supported: " + trace->refusal);

    made.start = 1 + static_cast<int>(chosen.finding != nullptr
                                          ? step_of(*trace, *chosen.finding, chosen.witness).value_or(0)
                                          : 0);
    // A step past the end is left over from a longer timeline.
    const auto step = static_cast<int>(settings.step);
    stepper::Moment moment{
        *trace, static_cast<size_t>(step >= 1 && step <= made.steps ? step : made.start) - 1, keys};
    made.picture = {heading_of(moment)};
    made.shows_mistake = chosen.finding != nullptr;
    if (chosen.finding != nullptr) {
        if (const auto text = mark_mistake(moment, own_version(*trace, *chosen.finding), chosen.witness);
            text && std::cmp_equal(moment.index + 1, made.start)) {
            made.picture.emplace_back(*text);
        } else {
            moment.marked_lane.reset();
        }
    }
    stepper::Moment compact = moment;
    compact.is_compact = compact.keys.is_narrow = true;
    Diagram diagram = with_compact(step_diagram(moment), step_diagram(compact));
    // With the same height in most steps, the picture keeps its scale.
    if (!keys.is_in_panel) diagram.size.y = std::max(diagram.size.y, 420.0F);
    made.picture.emplace_back(std::move(diagram));
    made.timeline = {stepper::timeline_of(moment), jumps_from(moment)};
    if (trace->is_cut_short)
        made.notes.push_back(
            fmt::format("Only the block's first {} steps are shown.", with_commas(made.steps)));

    const ptx::Place& place = trace->places[moment.step().place];
    if (place.file == path) file.current_line = place.line - 1;
    tag_waiting_lines(file, path, moment);
    link_lines(file, path, moment);
    return made;
}

}  // namespace wg
