#include "cli/arguments.h"

#include "core/text.h"
#include "documents/course.h"
#include "platform/system.h"

namespace wg {
namespace {

void assign(Settings& settings, const std::vector<std::string>& assignments) {
    for (const std::string& assignment : assignments) {
        const auto [key, value] = parse_assignment(assignment);
        settings.set(key, settings.spec(key).type.opens_files ? typed_path(value).string() : value);
    }
}

State changed(State state, const Arguments& arguments) {
    if (!arguments.preset.empty())
        state.settings.set(state.lesson->preset(lower_case(arguments.preset)).settings);
    assign(state.settings, arguments.sets);
    // If the pin used the same device, move it to the new device too.
    const auto choose = [&](DeviceName DeviceChoice::* role, const DeviceName& name) {
        if (state.pin && state.pin->devices.*role == state.devices.*role) state.pin->devices.*role = name;
        state.devices.*role = name;
    };
    if (!arguments.graphics.empty()) choose(&DeviceChoice::graphics, arguments.devices().graphics);
    if (!arguments.compute.empty()) choose(&DeviceChoice::compute, arguments.devices().compute);
    if (arguments.pins.empty() && arguments.pin_graphics.empty() && arguments.pin_compute.empty())
        return state;
    if (!state.pin) state.pin = {state.settings, state.devices};
    assign(state.pin->settings, arguments.pins);
    if (!arguments.pin_graphics.empty()) state.pin->devices.graphics = parse_graphics(arguments.pin_graphics);
    if (!arguments.pin_compute.empty()) state.pin->devices.compute = parse_compute(arguments.pin_compute);
    return state;
}

size_t step_named(const Tour& tour, const std::string& name) {
    std::vector<std::string> names;
    for (const Step& step : tour.steps) {
        if (step.name == name) return names.size();
        names.push_back(step.name);
    }
    throw InputError("The tour has no step '{}'. Its steps are: {}.", name, join(names, ", "));
}

}  // namespace

Document Arguments::document_of(const std::string& lesson_or_file) const {
    const Lesson& first = *course_order().front();
    Document document =
        open_document(opening_state(first), lesson_or_file.empty() ? first.name : lesson_or_file);
    for (const std::string& guess : document.guesses()) say(guess);
    if (!document.tour || document.link) {
        if (!step.empty()) throw InputError("--step needs a tour, and '{}' is none.", lesson_or_file);
        document.state = changed(document.state, *this);
        return document;
    }
    if (!sets.empty() || !preset.empty() || !pins.empty() || !pin_graphics.empty() || !pin_compute.empty())
        throw InputError("A tour's steps have their own settings. Edit its file, or name a lesson.");
    if (!step.empty()) document.step = step_named(*document.tour, step);
    document.state = with_devices(document.tour->steps[document.step].state, devices());
    return document;
}

Document Arguments::trusted_document() const {
    Document opened = document();
    if (const std::vector<std::string> files = opened.code_files(); !files.empty() && !run_source) {
        throw InputError("'{}' would compile and run {}. Add --run-source if you trust whoever wrote it.",
                         target, join(files, ", "));
    }
    return opened;
}

DeviceChoice Arguments::devices() const {
    return {graphics.empty() ? DeviceName() : parse_graphics(graphics),
            compute.empty() ? DeviceName() : parse_compute(compute)};
}

DeviceChoice Arguments::window_devices() const {
    return {parse_graphics(graphics.empty() ? "nvidia" : graphics), devices().compute};
}

Document Arguments::in_window(Document document) const {
    if (!document.figure && !document.link)
        document.state = with_devices(document.state, {window_devices().graphics});
    return document;
}

FigureOptions Arguments::figure_options(const FigureOptions& stored) const {
    Settings options = figure_options_table().defaults();
    options.set(figure_options_table().printed(stored));
    for (const auto& [key, value] : figure) {
        try {
            options.set(key, options.spec(key).canonical(value));
        } catch (const InputError& error) {
            throw InputError("Bad value '{}' for --{}. {}", value, key, error.what());
        }
    }
    FigureOptions read = figure_options_table().read(options);
    if (present) read.panel = Panel::presenter;
    if (!no_annotations) read.annotations = stored.annotations;
    add_annotations(read, annotations);
    return read;
}

std::vector<std::pair<std::string, State>> states_of(const Document& document, const Arguments& arguments) {
    if (!document.tour) return {{document.state.lesson->name, document.state}};
    std::vector<std::pair<std::string, State>> states;
    for (const Step& step : document.tour->steps) {
        const bool is_chosen = document.link ? &step == &document.tour->steps[document.step]
                                             : arguments.step.empty() || step.name == arguments.step;
        if (is_chosen && !step.slide)
            states.emplace_back(
                step.name, document.link ? document.state : with_devices(step.state, arguments.devices()));
    }
    if (states.empty()) throw InputError("A slide has no lesson, so there is nothing to run.");
    return states;
}

}  // namespace wg
