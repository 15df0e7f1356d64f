#include "cli/commands.h"
#include "documents/report.h"
#include "documents/sweep.h"

namespace wg {

void measure_command(const Arguments& arguments) {
    const Document document = arguments.trusted_document();
    std::vector<std::string> keys;
    std::vector<Sweep> axes;
    for (const std::string& text : arguments.sweeps) {
        const std::string key = axes.emplace_back(parse_sweep(text)).first;
        if (std::ranges::count(keys, key) > 0)
            throw InputError("{} is swept twice. List all its values in one --sweep.", key);
        keys.push_back(key);
    }
    // Every value is checked before anything is measured.
    std::vector<std::pair<std::string, State>> runs;
    for (const auto& [name, state] : states_of(document, arguments)) {
        for (const Assignments& combination : combinations(axes))
            runs.emplace_back(document.tour ? name : "", state).second.settings.set(combination);
    }

    Studio studio(arguments.remote());
    for (auto& [step, state] : runs) {
        state.pin.reset();
        const Results results = studio.results_of(state);
        Report report(state.lesson->name, state.settings, {results.main.get(), results.panel.get()});
        report.step = step;
        if (arguments.csv && &state == &runs.front().second) fmt::print("{}", report.csv_header(keys));
        fmt::print("{}", arguments.json  ? report.json_line()
                         : arguments.csv ? report.csv_rows(keys)
                                         : report.table(keys));
        if (std::fflush(stdout) != 0) throw DeviceError("Cannot write to standard output.");
    }
}

}  // namespace wg
