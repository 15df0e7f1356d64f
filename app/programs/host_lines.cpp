#include "programs/host_lines.h"

#include <charconv>

#include "core/error.h"
#include "core/text.h"

namespace wg::programs {
namespace {

struct HostFrame {
    std::string function;
    ptx::Place place;
};

// For each address, addr2line prints the address, and then a function and a place for each level of inlining.
std::map<uint64_t, std::vector<HostFrame>> frames_in(std::string_view output) {
    std::map<uint64_t, std::vector<HostFrame>> frames;
    const std::vector<std::string> lines = split(output, '\n');
    uint64_t address = 0;
    for (size_t i = 0; i + 1 < lines.size(); ++i) {
        if (lines[i].starts_with("0x")) {
            std::from_chars(lines[i].data() + 2, lines[i].data() + lines[i].size(), address, 16);
            continue;
        }
        const std::string& function = lines[i++];
        const std::string place = lines[i].substr(0, lines[i].find(" (discriminator"));
        const size_t colon = place.rfind(':');
        frames[address].push_back({function,
                                   {std::filesystem::path(place.substr(0, colon)).lexically_normal().string(),
                                    static_cast<int>(parse_integer(place.substr(colon + 1)).value_or(0))}});
    }
    return frames;
}

std::vector<ptx::Place> own_lines(const runtime::CallStack& stack,
                                  std::map<uint64_t, std::vector<HostFrame>>& frames,
                                  const SourceFiles& sources) {
    std::vector<ptx::Place> places;
    bool is_after_stub = false;
    for (const uint64_t address : stack) {
        for (const HostFrame& frame : frames[address]) {
            // A launch calls a function with the kernel's name and line, which calls nvcc's stubs.
            const bool is_stub = frame.function.find("__device_stub_") != std::string::npos;
            if (!std::exchange(is_after_stub, is_stub) && !is_stub && sources.is_own(frame.place))
                places.push_back(frame.place);
        }
    }
    return places;
}

}  // namespace

std::map<runtime::CallStack, std::vector<ptx::Place>> host_lines_of(const History& history,
                                                                    const std::filesystem::path& program,
                                                                    const Nvcc& nvcc,
                                                                    const SourceFiles& sources) {
    std::map<runtime::CallStack, std::vector<ptx::Place>> lines;
    for (const FailedCall& failed : history.failed_calls) lines.try_emplace(failed.call.stack);
    if (history.refusal) lines.try_emplace(history.refusal->stack);
    if (history.crash) lines.try_emplace(history.crash->stack);
    std::vector<std::string> addresses;
    for (const auto& [stack, places] : lines) {
        for (const uint64_t address : stack) addresses.push_back(fmt::format("{:#x}", address));
    }
    const auto addr2line = nvcc.host_tool("addr2line");
    if (addresses.empty() || !addr2line) return lines;
    addresses.insert(addresses.begin(),
                     {"--addresses", "--functions", "--inlines", "--exe", program.string()});
    try {
        auto frames = frames_in(run_tool({*addr2line, addresses}).text);
        for (auto& [stack, places] : lines) places = own_lines(stack, frames, sources);
    } catch (const Cancelled&) {
        return lines;  // the summary is still worth showing
    }
    return lines;
}

}  // namespace wg::programs
