#include "devices/recording/recorded_device.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "devices/recording/recording_file.h"
#include "devices/recording/signatures.h"
#include "platform/downloads.h"
#include "platform/system.h"
#include "requests/wire/compression.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

constexpr const char* split_index = "index.wgr";
constexpr const char* split_results = "results";

fs::path results_file(const fs::path& folder, const std::string& lesson) {
    return folder / split_results / (lesson + recording_extension);
}

std::vector<fs::path> sorted_entries(const fs::path& folder) {
    std::error_code ignored;
    std::vector<fs::path> paths(fs::directory_iterator(folder, ignored), {});
    std::ranges::sort(paths);
    return paths;
}

// Each setting that differs adds 1, or as little as 0.5 if the two values are close numbers, or only
// the recording has it.
double distance(const Assignments& wanted, const Assignments& stored) {
    double sum = 0;
    for (const auto& [key, value] : wanted) {
        const auto other = stored.find(key);
        if (other != stored.end() && other->second == value) continue;
        const double first = parse_number(value).value_or(NAN);
        const double second = other != stored.end() ? parse_number(other->second).value_or(NAN) : NAN;
        const double apart = std::fmin(std::abs(first - second) / (std::abs(first) + std::abs(second)), 1);
        sum += (1 + apart) / 2;
    }
    for (const auto& [key, value] : stored) sum += wanted.contains(key) ? 0 : 0.5;
    return sum;
}

Miss miss_of(const Recording& recording, const Workload& workload) {
    const Assignments* nearest = nullptr;
    for (const RecordedResult& each : recording.results) {
        if (each.workload.name != workload.name) continue;
        const Assignments& stored = each.workload.settings;
        if (nearest == nullptr || distance(workload.settings, stored) < distance(workload.settings, *nearest))
            nearest = &stored;
    }
    if (nearest == nullptr) return {fmt::format("The recording has no results for '{}'.", workload.name)};
    Assignments changes = *nearest;
    std::erase_if(changes, [&](const auto& stored) {
        const auto wanted = workload.settings.find(stored.first);
        return wanted != workload.settings.end() && *wanted == stored;
    });
    if (changes.empty()) return {"These settings were not recorded."};
    return {fmt::format("These settings were not recorded. The nearest that were: {}.", describe(changes)),
            changes};
}

template <class Result>
Result unpack(const RecordedResult& entry, bool is_current) {
    auto result = decode<Result>(decompress(entry.result));
    result.device = entry.device;
    result.device.provenance.older_source = !is_current;
    return result;
}

}  // namespace

std::vector<std::string> shipped_recordings() {
    std::vector<std::string> names;
    for (const fs::path& folder : sorted_entries(data_path("assets/recordings")))
        names.push_back(folder.filename().string());
    return names;
}

Recording open_recording(const std::string& name_or_path) {
    const std::vector<std::string> shipped = shipped_recordings();
    const bool is_shipped = std::ranges::count(shipped, name_or_path) > 0;
    const fs::path path = is_shipped ? data_path("assets/recordings") / name_or_path : fs::path(name_or_path);
    if (!fs::exists(path)) {
        throw InputError("There is no recording '{}'. Name a {} file, or one that is shipped: {}.",
                         name_or_path, recording_extension, join(shipped, ", "));
    }
    if (!fs::is_directory(path)) return read_recording(path);
    Recording all;
    for (const fs::path& file : sorted_entries(path)) {
        if (file.extension() == recording_extension)
            std::ranges::move(read_recording(file).results, std::back_inserter(all.results));
    }
    if (all.results.empty())
        throw InputError("The folder '{}' has no {} file.", path.string(), recording_extension);
    return all;
}

void split_recording(const Recording& recording, const fs::path& folder) {
    Recording index = recording;
    std::map<std::string, Recording> lessons;
    for (RecordedResult& entry : index.results) {
        lessons[entry.lesson].results.push_back(entry);
        entry.result.clear();
    }
    fs::create_directories(folder / split_results);
    write_recording(folder / split_index, index);
    for (const auto& [lesson, results] : lessons) write_recording(results_file(folder, lesson), results);
}

RecordedDevice::RecordedDevice(const std::string& name_or_path) : recording_(open_recording(name_or_path)) {
    const fs::path folder = data_path("assets/recordings") / name_or_path;
    if (std::ranges::count(shipped_recordings(), name_or_path) > 0 && fs::exists(folder / split_index))
        split_folder_ = folder;
}

std::optional<DeviceInfo> RecordedDevice::kernel_device() const {
    const auto found = std::ranges::find(recording_.results, false, &RecordedResult::is_draw);
    return found != recording_.results.end() ? std::optional(found->device) : std::nullopt;
}

const RecordedResult& RecordedDevice::entry_for(const Workload& workload) const {
    const auto found = std::ranges::find(recording_.results, workload, &RecordedResult::workload);
    if (found == recording_.results.end()) throw NoAnswer(miss_of(recording_, workload));
    if (split_folder_.empty()) return *found;
    if (!read_lessons_.contains(found->lesson)) {
        const fs::path file = results_file(split_folder_, found->lesson);
        require_downloaded(file);
        read_lessons_[found->lesson] = read_recording(file);
    }
    const std::vector<RecordedResult>& results = read_lessons_[found->lesson].results;
    return results.at(std::ranges::find(results, workload, &RecordedResult::workload) - results.begin());
}

DrawResult RecordedDevice::draw(const GraphicsRequest& request) const {
    const RecordedResult& entry = entry_for(workload_of(request));
    return unpack<DrawResult>(entry, is_current(entry, request));
}

KernelResult RecordedDevice::run(const ComputeRequest& request, bool is_sized_for_another_gpu) const {
    const RecordedResult& entry = entry_for(workload_of(request));
    return unpack<KernelResult>(entry, has_same_sources(entry, request) &&
                                           (is_sized_for_another_gpu || has_same_launch(entry, request)));
}

void RecordedDevice::add_values(const std::string& workload_name, RecordedValues& values) const {
    for (const RecordedResult& each : recording_.results) {
        if (each.workload.name != workload_name) continue;
        for (const auto& [key, value] : each.workload.settings) values[key].insert(value);
    }
}

template <class Request, class Result>
void Recorder::store(const Request& request, const Result& result) {
    const Workload& workload = workload_of(request);
    if (result.device.provenance.source != Source::measured) return;
    if (std::ranges::count(recording_.results, workload, &RecordedResult::workload) > 0) return;
    DeviceInfo device = result.device;
    device.provenance.source = Source::recorded;
    device.provenance.date = today();
    recording_.results.push_back({.lesson = lesson_,
                                  .workload = workload,
                                  .device = device,
                                  .is_draw = std::is_same_v<Result, DrawResult>,
                                  .result = compress(encode(result))});
    sign(recording_.results.back(), request);
}

void Recorder::add(const GraphicsRequest& request, const DrawResult& result) {
    store(request, result);
}

void Recorder::add(const ComputeRequest& request, const KernelResult& result) {
    store(request, result);
}

}  // namespace wg
