#include "cli/commands.h"
#include "cli/report.h"
#include "core/text.h"
#include "devices/benches.h"

namespace wg {

void measure_command(const Arguments& arguments) {
    const State state = arguments.state();
    std::vector<std::string> keys;
    std::vector<std::pair<std::string, std::vector<std::string>>> axes;
    for (const std::string& sweep : arguments.sweeps) {
        const auto [key, values] = parse_assignment(sweep);
        if (std::ranges::count(keys, key) > 0)
            throw InputError("{} is swept twice. List all its values in one --sweep.", key);
        keys.push_back(key);
        // Semicolons part values that have commas of their own, such as positions.
        axes.emplace_back(key, split(values, values.find(';') != std::string::npos ? ';' : ','));
    }
    // Every value is checked before anything is measured.
    std::vector<Settings> runs;
    for (const Assignments& combination : combinations(axes))
        runs.emplace_back(state.settings).set(combination);

    GraphicsBench graphics(state.devices.graphics);
    ComputeBench compute(state.devices.compute, say);
    for (const Settings& settings : runs) {
        const View main = state.lesson->main_view(settings, graphics);
        const View panel = state.lesson->panel_view(settings, compute);
        const Report report(state.lesson->name, settings, {&main, &panel});
        if (arguments.csv && &settings == &runs.front()) fmt::print("{}", csv_header(keys));
        fmt::print("{}", arguments.json  ? report.json_line()
                         : arguments.csv ? report.csv_rows(keys)
                                         : report.table(keys));
        if (std::fflush(stdout) != 0) throw DeviceError("Cannot write to standard output.");
    }
}

}  // namespace wg
