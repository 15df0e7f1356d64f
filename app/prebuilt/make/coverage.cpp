#include "prebuilt/make/coverage.h"

#include <deque>

#include "documents/exercise_file.h"
#include "documents/predictions.h"
#include "lessons/shared/kernel_listing.h"
#include "prebuilt/make/code_finder.h"

namespace wg {
namespace {

// Each state costs about 0.2 s of compiling.
constexpr size_t most_states = 100;
// A slider with more positions than this is tried only at its ends and at powers of two.
constexpr int64_t most_positions = 65;

std::vector<std::string> values_to_try(const SettingType& type) {
    std::vector<std::string> values = type.listed_values();
    if (type.kind != SettingKind::integer || type.has_steps) return values;
    const auto [least, most] = std::pair<int64_t, int64_t>(type.min, type.max);
    const bool tries_all = most - least < most_positions;
    for (int64_t value = least; value < most;) {
        values.push_back(std::to_string(value));
        value = tries_all || value < 1 ? value + 1 : static_cast<int64_t>(std::bit_ceil<uint64_t>(value + 1));
    }
    values.push_back(std::to_string(most));
    return values;
}

// Returns nothing if the lesson refuses the value.
std::optional<State> with_value(State state, const std::string& key, const std::string& value) {
    try {
        state.settings = with_changes(*state.lesson, state.settings, {{key, value}});
        return state;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::vector<Settings> shipped_settings(const Lesson& lesson) {
    std::vector<Settings> all{lesson.defaults};
    for (const Preset& preset : lesson.presets) all.emplace_back(lesson.defaults).set(preset.settings);
    std::vector<Step> steps;
    if (const TourPtr exercises = exercises_of(lesson)) steps = exercises->steps;
    for (const std::string& name : shipped_tours())
        std::ranges::copy(read_tour(name).steps, std::back_inserter(steps));
    for (const Step& step : steps) {
        if (step.state.lesson != &lesson || !code_files_of(step.state).empty()) continue;
        all.push_back(step.state.settings);
        if (step.state.pin) all.push_back(step.state.pin->settings);
    }
    return all;
}

// What the exercises ask about, and their solutions and wrong answers.
std::vector<Settings> exercise_settings(const Lesson& lesson) {
    std::vector<Settings> all;
    const TourPtr exercises = exercises_of(lesson);
    if (!exercises) return all;
    for (const Step& step : exercises->steps) {
        if (step.state.lesson != &lesson) continue;
        std::vector<Assignments> changes = step.exercise->wrong_answers;
        changes.push_back(step.exercise->solution);
        for (const PredictionCase& asked : cases_of(*step.exercise)) changes.push_back(*asked.changes);
        for (const Assignments& each : changes) all.emplace_back(step.state.settings).set(each);
    }
    return all;
}

State on_device(const Lesson& lesson, const Settings& settings, const char* compute) {
    return {&lesson, settings, {parse_graphics("nvidia"), parse_compute(compute)}};
}

// The examples' code depends on few settings, but CodeFinder cannot see it.
std::vector<State> example_states(const Lesson& lesson) {
    const SettingSpec& source = *lesson.defaults.code_spec();
    std::vector<State> states;
    for (const Choice& example : source.type.choices) {
        for (const Assignments& changes :
             {Assignments{{tab_key, "sass"}}, {{"from_main", "on"}}, {{"grid", "1"}, {tab_key, "sass"}}}) {
            Settings settings = with_changes(lesson, lesson.defaults, {{source.key, example.value}});
            settings.set(changes);
            states.push_back(on_device(lesson, settings, "model"));
        }
    }
    for (const Settings& settings : shipped_settings(lesson)) {
        for (const char* compute : {"auto", "model"})
            states.push_back(*with_value(on_device(lesson, settings, compute), tab_key, "sass"));
    }
    return states;
}

// Most settings change no code, and a view takes milliseconds, so only those that do are tried in full.
class StateSearch {
public:
    StateSearch(const DevicePoolPtr& pool, const std::vector<State>& seeds) : finder_(pool) {
        std::set<std::set<uint64_t>> kinds;
        coverage.has_main_code = std::ranges::any_of(
            seeds, [&](const State& seed) { return !finder_.code_of(seed, true, false).empty(); });
        for (const State& seed : seeds) {
            add(seed);
            if (const std::set<uint64_t> code = code_of(seed); !code.empty() && kinds.insert(code).second)
                queue_.push_back(seed);
        }
        for (const State& seed : queue_) find_keys(seed);
    }

    // Keeps the state if it has code that no earlier one has.
    bool add(const State& state) {
        const size_t known = code_.size();
        code_.merge(code_of(state));
        if (code_.size() > known) coverage.states.push_back(state);
        return code_.size() > known;
    }

    void run() {
        const size_t seeds = queue_.size();
        for (size_t i = 0; i < queue_.size() && coverage.is_whole; ++i)
            add_neighbours(queue_[i], i < seeds ? SIZE_MAX : most_states);
    }

    Coverage coverage;

private:
    std::set<uint64_t> code_of(const State& state) { return finder_.code_of(state, coverage.has_main_code); }

    void find_keys(const State& seed) {
        const std::set<uint64_t> own = code_of(seed);
        for (const SettingSpec& spec : seed.settings.specs()) {
            std::vector<std::string> values = values_to_try(spec.type);
            std::erase(values, seed.settings.get(spec.key));
            if (values.empty() || keys_.contains(spec.key) || spec.key == tab_key || spec.type.opens_files ||
                !seed.settings.matters(spec))
                continue;
            for (const std::string& value : std::set{values.front(), values.back()}) {
                const std::optional<State> other = with_value(seed, spec.key, value);
                if (other && code_of(*other) != own) keys_.insert(spec.key);
            }
        }
    }

    void add_neighbours(const State& state, size_t limit) {
        for (const std::string& key : keys_) {
            if (!state.settings.matters(state.settings.spec(key))) continue;
            for (const std::string& value : values_to_try(state.settings.spec(key).type)) {
                const std::optional<State> next = with_value(state, key, value);
                if (!next || !tried_.emplace(next->devices.compute.text, next->settings.changes()).second)
                    continue;
                if (coverage.states.size() < limit) {
                    if (add(*next)) queue_.push_back(*next);
                } else if (!std::ranges::includes(code_, code_of(*next))) {
                    coverage.is_whole = false;
                    return;
                }
            }
        }
    }

    CodeFinder finder_;
    std::deque<State> queue_;
    std::set<std::string> keys_;  // of the settings that change the code
    std::set<uint64_t> code_;
    std::set<std::pair<std::string, Assignments>> tried_;
};

}  // namespace

Coverage states_to_cover(const Lesson& lesson, const DevicePoolPtr& pool) {
    if (lesson.needs_cuda && lesson.defaults.code_spec() != nullptr) return {example_states(lesson)};
    const std::vector<Settings> shipped = shipped_settings(lesson);
    std::vector<State> seeds;
    for (const Settings& settings : shipped) {
        const State state = on_device(lesson, settings, "model");
        if (const std::optional<State> stepping = with_value(state, tab_key, "step"))
            seeds.push_back(*stepping);
        seeds.push_back(state);
        seeds.push_back(on_device(lesson, settings, "auto"));
    }
    StateSearch search(pool, seeds);
    search.run();
    for (const Settings& settings : exercise_settings(lesson))
        search.add(on_device(lesson, settings, "auto"));
    // The model's listings are slow to make, and the recording has its own.
    if (const auto listing = with_value(on_device(lesson, lesson.defaults, "model"), tab_key, "sass"))
        search.add(*listing);
    // A shader's listing is asked for only after a draw, so CodeFinder misses it.
    if (lesson.name == "pipeline") {
        search.coverage.has_main_code = true;
        for (const std::string& step : lesson.defaults.spec("step").type.listed_values())
            search.coverage.states.push_back(
                *with_value(on_device(lesson, lesson.defaults, "auto"), "step", step));
    }
    return search.coverage;
}

}  // namespace wg
