#include "documents/verdict.h"

#include <cmath>
#include "core/text.h"

namespace wg {
namespace {

// No model runs a student's shader, so its lanes are judged as a recording counted them.
bool is_same_everywhere(const Figure& figure) {
    const bool counts_lanes = figure.name == "lane_efficiency" || figure.name == "divergent_warps";
    return figure.provenance.source == Source::modelled ||
           (figure.provenance.source == Source::recorded && counts_lanes);
}

std::string why_absent(const std::string& name, const View& view) {
    if (const auto absent = std::ranges::find(view.unavailable, name, &Unavailable::name);
        absent != view.unavailable.end() && !name.ends_with("_ms"))
        return absent->reason;
    std::vector<std::string> names;
    for (const Figure& figure : view.figures) {
        if (is_same_everywhere(figure)) names.push_back(figure.name);
    }
    return fmt::format("With these settings there is no modelled count '{}' to judge. {}", name,
                       names.empty() ? "There is none at all." : "There are: " + join(names, ", ") + ".");
}

}  // namespace

bool Verdict::is_solved() const {
    return problem.empty() && !findings.empty() && std::ranges::all_of(findings, &Finding::is_met);
}

State judged_state(const Step& step, const Settings& now) {
    State state = step.state;
    for (const std::string& key : step.controls) state.settings.set(key, now.get(key));
    // The judge runs nobody's code.
    if (!code_files_of(state).empty()) state.settings = step.state.settings;
    state.devices.compute = parse_compute("recorded:hopper");
    return state;
}

Verdict verdict_of(const Exercise& exercise, const Settings& judged, const View& view) {
    Verdict verdict;
    for (const Bound& goal : exercise.goals) {
        const auto figure = std::ranges::find_if(view.figures, [&](const Figure& each) {
            return each.name == goal.name && is_same_everywhere(each);
        });
        if (figure == view.figures.end()) return {.problem = why_absent(goal.name, view)};
        if (&goal != exercise.goals.data() && (&goal - 1)->name == goal.name) {
            verdict.findings.back().wanted += " and " + goal.words;
            verdict.findings.back().is_met &= goal.holds(figure->value);
            continue;
        }
        verdict.findings.push_back({figure->text + " " + figure->plain_label(), goal.words,
                                    goal.holds(figure->value), figure->provenance});
    }
    for (const Bound& limit : exercise.limits) {
        const std::string& value = judged.get(limit.name);
        verdict.findings.push_back({in_words(judged, {{limit.name, value}}), limit.words,
                                    limit.holds(parse_number(value).value_or(NAN))});
    }
    return verdict;
}

}  // namespace wg
