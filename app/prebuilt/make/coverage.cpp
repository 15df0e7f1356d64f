#include "prebuilt/make/coverage.h"

#include <deque>

#include "documents/exercise_file.h"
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

class StateSearch {
public:
    explicit StateSearch(const DevicePoolPtr& pool) : finder_(pool) {}

    // Keeps the state if it has code that no earlier one has.
    bool add(const State& state) {
        const size_t known = code_.size();
        code_.merge(finder_.code_of(state));
        if (code_.size() == known) return false;
        coverage.states.push_back(state);
        return true;
    }

    // Returns the states that were kept.
    std::vector<State> add_neighbours(const State& state, size_t limit) {
        std::vector<State> added;
        for (const SettingSpec& spec : state.settings.specs()) {
            if (spec.key == tab_key || spec.type.opens_files || !state.settings.matters(spec)) continue;
            for (const std::string& value : values_to_try(spec.type)) {
                const std::optional<State> next = with_value(state, spec.key, value);
                if (!next || !tried_.emplace(next->devices.compute.text, next->settings.changes()).second)
                    continue;
                if (coverage.states.size() >= limit) {
                    coverage.is_whole =
                        coverage.is_whole && std::ranges::includes(code_, finder_.code_of(*next));
                    if (!coverage.is_whole) return added;
                } else if (add(*next)) {
                    added.push_back(*next);
                }
            }
        }
        return added;
    }

    Coverage coverage;

private:
    CodeFinder finder_;
    std::set<uint64_t> code_;
    std::set<std::pair<std::string, Assignments>> tried_;
};

}  // namespace

Coverage states_to_cover(const Lesson& lesson, const DevicePoolPtr& pool) {
    if (lesson.needs_cuda && lesson.defaults.code_spec() != nullptr) return {example_states(lesson)};
    StateSearch search(pool);
    std::vector<State> seeds;
    for (const Settings& settings : shipped_settings(lesson)) {
        const State state = on_device(lesson, settings, "model");
        for (const std::optional<State>& seed :
             {with_value(state, tab_key, "step"), {state}, {on_device(lesson, settings, "auto")}}) {
            if (seed) seeds.push_back(*seed);
        }
        // With a recording, the listings are recorded too.
        if (const std::optional<State> listing = with_value(state, tab_key, "sass")) search.add(*listing);
    }
    for (const State& seed : seeds) {
        if (!search.add(seed) && lesson.defaults.model_spec() != nullptr)
            search.coverage.states.push_back(seed);
    }
    std::deque<State> queue;
    for (const State& seed : seeds)
        std::ranges::move(search.add_neighbours(seed, SIZE_MAX), std::back_inserter(queue));
    for (; !queue.empty() && search.coverage.is_whole; queue.pop_front())
        std::ranges::move(search.add_neighbours(queue.front(), most_states), std::back_inserter(queue));
    return search.coverage;
}

}  // namespace wg
