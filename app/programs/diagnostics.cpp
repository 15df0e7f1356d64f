#include "programs/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/text.h"
#include "ptx/names.h"
#include "runtime/messages.h"

namespace wg::programs {
namespace {

constexpr std::string_view wrapper_prefix = "warpglass-source-";
constexpr std::string_view dynamic_parallelism =
    "dynamic parallelism (launches and runtime calls inside a kernel)";

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

// The text from the end of `before` to the next `after`. Empty if there is no `before`.
std::string_view between(std::string_view text, std::string_view before, std::string_view after) {
    const size_t at = text.find(before);
    if (at == std::string_view::npos) return {};
    text.remove_prefix(at + before.size());
    return text.substr(0, text.find(after));
}

bool is_noise(std::string_view line) {
    constexpr std::array starts{"ptxas info",
                                "nvlink info",
                                "Remark: The warnings can be",
                                "compilation terminated.",
                                "collect2:",
                                "nvlink fatal   : merge_elf"};
    constexpr std::array parts{"bytes stack frame, ", " detected in the compilation of ", ": in function `",
                               ": In function `", "more undefined references to"};
    return trim(line).empty() || contains(line, fmt::format("from {}", wrapper_prefix)) ||
           std::ranges::any_of(starts, [&](const char* start) { return line.starts_with(start); }) ||
           std::ranges::any_of(parts, [&](const char* part) { return contains(line, part); });
}

// The library that a function or a header belongs to, if it is one of NVIDIA's that the model lacks.
std::optional<std::string_view> missing_library(std::string_view name) {
    constexpr std::array libraries{"cuDNN",    "cuFFT", "cuSPARSE", "cuSOLVER", "cuTENSOR",
                                   "cuBLASLt", "NCCL",  "NVML",     "NVRTC"};
    for (const char* library : libraries) {
        if (lower_case(name).starts_with(lower_case(library))) return library;
    }
    return std::nullopt;
}

// The user's own functions are C++, so the linker prints them with their parameters.
bool is_cuda_function(std::string_view name) {
    constexpr std::array starts{"cuda", "__cuda", "cublas", "curand", "npp", "nvtx"};
    const bool is_driver_call = name.size() > 2 && name.starts_with("cu") && name[2] >= 'A' && name[2] <= 'Z';
    return !contains(name, "(") &&
           (is_driver_call || missing_library(name) ||
            std::ranges::any_of(starts, [&](const char* start) { return name.starts_with(start); }));
}

std::string undefined_text(std::string_view name) {
    if (name == "main") return "error: the program has no main function";
    if (is_cuda_function(name)) return fmt::format("{}{}", runtime::not_supported, name);
    return fmt::format("error: {} is used but never defined. If another file defines it, name that file too",
                       name);
}

std::string undefined_in_kernel_text(std::string_view symbol) {
    if (symbol.starts_with("__cudaCDP") || symbol.starts_with("cuda"))
        return fmt::format("{}{}", runtime::not_supported, dynamic_parallelism);
    return undefined_text(ptx::demangled(std::string(symbol)));
}

// The linker writes "/bin/ld: /home/a.cu:5:(.text+0x9f): undefined reference", without some of those parts.
std::string linker_place(std::string_view line, const SourceFiles& sources) {
    line = line.substr(0, std::min(line.find(":(."), line.find(": undefined reference")));
    if (const size_t linker = line.find("ld: "); linker != std::string_view::npos)
        line.remove_prefix(linker + 4);
    const size_t colon = line.rfind(':');
    if (colon == std::string_view::npos) return "";
    const ptx::Place place{std::filesystem::path(line.substr(0, colon)).lexically_normal().string(),
                           static_cast<int>(parse_integer(line.substr(colon + 1)).value_or(0))};
    return sources.is_own(place) ? sources.label(place) + " " : "";
}

// nvcc writes "a.cu(7): error: ...".
std::string with_usual_place(std::string line) {
    const size_t close = line.find("): ");
    const size_t open = line.rfind('(', close);
    if (close == std::string::npos || open == std::string::npos) return line;
    const auto number = parse_integer(std::string_view(line).substr(open + 1, close - open - 1));
    return number ? line.replace(open, close - open + 1, fmt::format(":{}", *number)) : line;
}

std::string compiler_line(std::string line, const SourceFiles& sources) {
    // Indented lines quote the source, except those that list the including files.
    if (line.starts_with(' ') && !trim(line).starts_with("from ")) return line;
    line = with_usual_place(sources.with_typed_paths(line));
    if (contains(line, "requires separate compilation mode") ||
        contains(line, "is only allowed on the compute_35"))
        return fmt::format("{} {}{}", line.substr(0, line.find(" error")), runtime::not_supported,
                           dynamic_parallelism);
    const auto library = missing_library(between(line, "fatal error: ", ": No such file"));
    if (library)
        return fmt::format("{} {}{}", line.substr(0, line.find(" fatal error")), runtime::not_supported,
                           *library);
    return line;
}

}  // namespace

std::string wrapper_stem(size_t index) {
    return fmt::format("{}{}", wrapper_prefix, index);
}

std::map<std::string, int> registers_in(std::string_view output) {
    std::map<std::string, int> registers;
    std::string kernel;
    for (const std::string& line : split(output, '\n')) {
        if (!line.starts_with("ptxas info") && !line.starts_with("nvlink info")) continue;
        if (contains(line, "entry function '") || contains(line, "properties for '"))
            kernel = between(line, "'", "'");
        if (const auto count = parse_integer(between(lower_case(line), ": used ", " registers")))
            registers[kernel] = static_cast<int>(*count);
    }
    return registers;
}

bool lacks_main(std::string_view output) {
    return contains(output, "undefined reference to `main'");
}

std::vector<std::string> headers_in(std::string_view output, const SourceFiles& sources) {
    std::set<std::string> headers;
    for (const std::string& line : split(output, '\n')) {
        // A header's line has a dot for each level of nesting.
        const size_t dots = line.find_first_not_of('.');
        if (dots > 0 && dots != std::string::npos && line.compare(dots, 2, " /") == 0) {
            if (const std::string path = line.substr(dots + 1); sources.is_own({path, 1}))
                headers.insert(path);
        } else if (contains(line, ": No such file")) {
            const std::string_view name = between(line, "fatal error: ", ": No such file");
            const std::filesystem::path includer = line.substr(0, line.find(':'));
            headers.insert((includer.parent_path() / name).string());
            for (const std::filesystem::path& folder : sources.include_folders())
                headers.insert((folder / name).string());
        }
    }
    return {headers.begin(), headers.end()};
}

std::string readable_diagnostics(std::string_view output, const SourceFiles& sources) {
    std::string text;
    std::set<std::string> undefined;
    const auto add_once = [&](const std::string& place, const std::string& message) {
        if (undefined.insert(message).second) text += fmt::format("{}{}\n", place, message);
    };
    for (const std::string& line : split(output, '\n')) {
        if (is_noise(line)) continue;
        if (const auto name = between(line, ": undefined reference to `", "'"); !name.empty()) {
            add_once(linker_place(line, sources), undefined_text(name));
        } else if (contains(line, ": Unresolved extern function '") ||
                   contains(line, ": Undefined reference to '")) {
            add_once("", undefined_in_kernel_text(between(line, "'", "'")));
        } else if (const auto twice = between(line, ": multiple definition of `", "'"); !twice.empty()) {
            add_once(linker_place(line.substr(0, line.find(": multiple")), sources),
                     fmt::format("error: {} is defined in more than one file", twice));
        } else {
            text += compiler_line(replaced(line, "\r", ""), sources) + '\n';
        }
    }
    return text;
}

}  // namespace wg::programs
