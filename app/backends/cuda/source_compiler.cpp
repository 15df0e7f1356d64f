#include "backends/cuda/source_compiler.h"

#include <optional>

#include "backends/cuda/compiler.h"
#include "backends/cuda/installation.h"
#include "core/error.h"
#include "core/files.h"
#include "core/hash.h"
#include "core/paths.h"
#include "core/task.h"
#include "core/text.h"
#include "programs/build.h"

namespace wg::cuda {
namespace fs = std::filesystem;
namespace {

// 0 if it cannot be read.
uint64_t header_hash(const std::string& path) {
    if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return 0;
    try {
        return hash_text(read_file(path, "header"), 1);
    } catch (const InputError&) {
        return 0;
    }
}

const Compiler& shared_compiler() {
    // Loading the library takes longer than a small compile.
    static const Compiler compiler;
    return compiler;
}

CompiledSource with_nvrtc(const CudaSource& source) {
    return read_compiled(shared_compiler().compile_user_file(text_for_nvrtc(source), source.architecture));
}

// NVRTC does not say which headers it read, so this follows every #include, even one that is switched off.
std::map<std::string, uint64_t> own_headers(const CudaSource& source,
                                            const std::vector<std::string>& folders) {
    std::map<std::string, uint64_t> headers;
    std::vector<std::pair<fs::path, std::string>> unread{{source.path, source.text}};
    while (!unread.empty()) {
        const auto [includer, text] = unread.back();
        unread.pop_back();
        std::vector<fs::path> places{includer.parent_path()};
        places.insert(places.end(), folders.begin(), folders.end());
        for (const std::string& line : split(text, '\n')) {
            const size_t open = line.find_first_of("\"<");
            if (!trim(line).starts_with('#') || line.find("include") >= open || open == std::string::npos)
                continue;
            const std::string name = line.substr(open + 1, line.find_first_of("\">", open + 1) - open - 1);
            for (const fs::path& place : places) {
                const std::string header = normal_path(place / name).string();
                const uint64_t hash = header_hash(header);
                if (hash == 0) continue;
                if (headers.emplace(header, hash).second)
                    unread.emplace_back(header, read_file(header, "header"));
                break;
            }
        }
    }
    return headers;
}

// For a machine with no nvcc. Returns nothing if the file needs it: it has host code, or includes a header of
// the host compiler that has no stand-in.
std::optional<CompiledSource> with_nvrtc_and_headers(CudaSource source) {
    std::vector<std::string> folders{fs::path(source.path).parent_path().string()};
    if (!source.include_folder.empty()) folders.push_back(source.include_folder);
    std::map<std::string, uint64_t> headers = own_headers(source, folders);
    source.is_program = true;
    CompiledSource made;
    try {
        made = read_compiled(
            shared_compiler().compile_user_file(text_for_nvrtc(source), source.architecture, folders));
    } catch (const CompileError& error) {
        if (needs_nvcc(error.what()) || source.text.find("<<<") != std::string::npos) return std::nullopt;
        made.errors = error.what();
    }
    made.headers = std::move(headers);
    return made;
}

CompiledSource with_nvcc(const CudaSource& source) {
    if (const std::string reason = why_no_programs(); !reason.empty()) throw DeviceError("{}", reason);
    programs::Options options{.files = {source.path}, .text = source.text};
    if (!source.include_folder.empty()) options.include_folders = {source.include_folder};
    programs::SourceFiles sources(options);
    const TemporaryFolder folder;
    const programs::Nvcc nvcc(folder.path());
    const auto started = fs::file_time_type::clock::now();
    programs::BuiltFile built = build_file(nvcc, sources, source.architecture, source.is_program);

    CompiledSource made{.errors = built.errors};
    if (built.errors.empty()) {
        made = read_compiled(
            {.compiler = fmt::format("nvcc {}.{}", nvcc.version() / 1000, nvcc.version() % 1000 / 10),
             .architecture = built.architecture,
             .ptx = std::move(built.ptx),
             .debug_ptx = std::move(built.debug_ptx),
             .log = std::move(built.log),
             .cubin = std::move(built.cubin)});
    }
    for (const std::string& header : built.headers) {
        // The compiler may have read an older version of a header that was saved meanwhile.
        const uint64_t hash = header_hash(header);
        const fs::file_time_type saved = WatchedFile(header).saved;
        made.headers[header] =
            hash != 0 && saved > started && saved < fs::file_time_type::clock::now() ? 0 : hash;
    }
    made.library_folders = sources.library_folders;
    made.has_main = built.has_main;
    made.link_errors = built.link_errors;
    made.program = std::move(built.program);
    made.registers = built.registers;
    return made;
}

size_t error_count(const std::string& messages) {
    return std::ranges::count_if(split(messages, '\n'), [](const std::string& line) {
        return line.find("error: ") != std::string::npos;
    });
}

CompiledSource with_either(const CudaSource& source) {
    std::string errors;
    try {
        return with_nvrtc(source);
    } catch (const CompileError& error) {
        if (!needs_nvcc(error.what())) errors = error.what();
    } catch (const DeviceError&) {
        if (!why_no_programs().empty()) throw;
        return with_nvcc(source);
    }
    try {
        // Only NVRTC takes a function without __device__ for device code. If both refuse the file, the one
        // that it was written for finds fewer errors.
        CompiledSource made = with_nvcc(source);
        if (errors.empty() || error_count(made.errors) <= error_count(errors)) return made;
    } catch (const DeviceError&) {
        if (std::optional<CompiledSource> made = with_nvrtc_and_headers(source)) return std::move(*made);
        throw;
    }
    return {.errors = errors};
}

}  // namespace

uint64_t hash_of(const CudaSource& source) {
    return hash_text(source.text, hash_text(fmt::format("{}\n{}\n{} {}", source.path, source.include_folder,
                                                        source.architecture, source.is_program)));
}

CompiledSource compile_source(const CudaSource& source) {
    report_progress({"Compiling " + fs::path(source.path).filename().string()});
    CompiledSource made = with_either(source);
    made.id = hash_of(source);
    for (const auto& [path, hash] : made.headers) made.id = hash_text(std::to_string(hash), made.id);
    return made;
}

bool has_current_headers(const CompiledSource& compiled) {
    return std::ranges::all_of(compiled.headers,
                               [](const auto& header) { return header_hash(header.first) == header.second; });
}

}  // namespace wg::cuda
