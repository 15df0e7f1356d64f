#pragma once

#include <filesystem>
#include <set>

#include "devices/device.h"
#include "requests/wire/encoding.h"

namespace wg {

// The values that a recording has for each setting.
using RecordedValues = std::map<std::string, std::set<std::string>>;

// The recordings that come with Warpglass, by name.
std::vector<std::string> shipped_recordings();
// Takes the name of a shipped recording, a file, or a folder of files. Throws InputError.
Recording open_recording(const std::string& name_or_path);

// Writes an index without the results, and a file of results for each lesson, so that a page need not
// download them all.
void split_recording(const Recording& recording, const std::filesystem::path& folder);

// Plays back a real GPU's results exactly as stored, and throws Missed for anything else.
class RecordedDevice {
public:
    explicit RecordedDevice(Recording recording) : recording_(std::move(recording)) {}
    // Takes what open_recording() does, or the name of a shipped recording that was split.
    explicit RecordedDevice(const std::string& name_or_path);

    // Returns nothing if the recording has no kernels.
    std::optional<DeviceInfo> kernel_device() const;
    DrawResult draw(const GraphicsRequest& request) const;
    // If the request was sized for another GPU, a different launch does not mark the result as outdated.
    KernelResult run(const ComputeRequest& request, bool is_sized_for_another_gpu = false) const;
    void add_values(const std::string& workload_name, RecordedValues& values) const;

private:
    const RecordedResult& entry_for(const Workload& workload) const;

    Recording recording_;
    // If it was split, `recording_` is its index, and each lesson's results are read when they are needed.
    std::filesystem::path split_folder_;
    mutable std::map<std::string, Recording> read_lessons_;
};

// Collects results for `warpglass record`.
class Recorder {
public:
    void begin_lesson(std::string name) { lesson_ = std::move(name); }
    void add(const GraphicsRequest& request, const DrawResult& result);
    void add(const ComputeRequest& request, const KernelResult& result);
    const Recording& recording() const { return recording_; }

private:
    template <class Request, class Result>
    void store(const Request& request, const Result& result);

    std::string lesson_;
    Recording recording_;
};

}  // namespace wg
