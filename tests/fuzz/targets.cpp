#include "fuzz/targets.h"

#include <fstream>
#include <random>

#include "analysis/overdraw.h"
#include "analysis/pixel_map.h"
#include "analysis/summary.h"
#include "core/expression.h"
#include "core/files.h"
#include "devices/recording/recording_file.h"
#include "documents/command_text.h"
#include "documents/exercise_file.h"
#include "documents/link.h"
#include "documents/recipe.h"
#include "instrument/launch_file.h"
#include "platform/system.h"
#include "ptx/launch.h"
#include "ptx/program.h"
#include "requests/wire/compression.h"
#include "runtime/saved_launches.h"

namespace wg {
namespace {
namespace fs = std::filesystem;

template <class Read>
void as_file(std::string_view bytes, const char* extension, const Read& read) {
    const fs::path file =
        fs::temp_directory_path() / fmt::format("warpglass-fuzz-{}{}", std::random_device()(), extension);
    const std::shared_ptr<void> remover(nullptr, [&](void*) { fs::remove(file); });
    std::ofstream(file, std::ios::binary) << bytes;
    read(file);
}

void analyse(const DrawResult& result) {
    constexpr size_t quick_area = 1 << 16;
    result.device.provenance.description();
    if (result.vertices) summarize(*result.vertices);
    if (result.threads) summarize(*result.threads);
    if (!result.trace || result.trace->size.area() > quick_area) return;
    summarize(*result.trace);
    count_lanes(*result.trace);
    map_fragments(*result.trace);
    overdraw_of(*result.trace, Lanes::helpers);
}

void recording(std::string_view bytes) {
    as_file(bytes, recording_extension, [](const fs::path& file) {
        for (const RecordedResult& each : read_recording(file).results) decompress(each.result);
    });
}

// Fuzzes the decoders directly: a recording's data behind its checksum, and worker and server messages.
void message(std::string_view bytes) {
    const std::array<std::function<void()>, 5> readers{
        [&] { analyse(decode<DrawResult>(bytes)); }, [&] { decode<KernelResult>(bytes); },
        [&] { decode<Recording>(bytes); }, [&] { decode<WorkerRequest>(bytes); },
        [&] { analyse(decode<WorkerReply>(bytes).draw.value_or(DrawResult())); }};
    std::exception_ptr refusal;
    for (const auto& read : readers) {
        try {
            read();
        } catch (const InputError&) {
            refusal = std::current_exception();
        }
    }
    if (refusal) std::rethrow_exception(refusal);
}

void tour(std::string_view bytes) {
    as_file(bytes, tour_extension, [](const fs::path& file) {
        for (const Step& step : read_tour(file.string()).steps) opening_command(step.state);
    });
}

void figure(std::string_view bytes) {
    const char* extension = bytes.starts_with("\x89PNG") ? ".png"
                            : bytes.starts_with("%PDF")  ? ".pdf"
                            : bytes.starts_with("GIF")   ? ".gif"
                                                         : ".svg";
    as_file(bytes, extension, [](const fs::path& file) { recipe_text(read_recipe(file), file); });
}

// Parses, decodes and runs. Every parameter points to one small array.
void interpreter(std::string_view bytes) {
    ptx::Memory memory(1 << 20);
    ptx::Program program(memory);
    const uint64_t array = memory.allocate(4096, ptx::MemoryKind::device)->address;
    for (const ptx::Function& function : program.module(program.add_module(bytes)).functions) {
        if (!function.is_kernel) continue;
        ptx::Launch launch{&program.kernel(0, function.name), {2}, {40}, 256};
        launch.parameters.resize(launch.kernel->parameter_bytes);
        for (size_t byte = 0; byte < launch.parameters.size(); ++byte)
            launch.parameters[byte] = static_cast<uint8_t>(array >> 8 * (byte % 8));
        run_launch(memory, launch, {.max_steps = 2000});
    }
}

void saved_launch(std::string_view bytes) {
    runtime::decode_launch(bytes);
}

}  // namespace

const std::map<std::string, std::function<void(std::string_view)>>& fuzz_targets() {
    static const std::map<std::string, std::function<void(std::string_view)>> targets{
        {"recording", recording},
        {"message", message},
        {"tour", tour},
        {"exercises", [](std::string_view bytes) { as_file(bytes, exercises_extension, read_exercises); }},
        {"figure", figure},
        {"link", [](std::string_view bytes) { write_link(read_link(bytes)); }},
        {"launch", parse_launch},
        {"expression", [](std::string_view bytes) { evaluate(bytes, "lane", 31); }},
        {"interpreter", interpreter},
        {"saved_launch", saved_launch}};
    return targets;
}

}  // namespace wg
