#include "backends/cuda/disassembler.h"

#include <random>

#include "backends/cuda/installation.h"
#include "backends/cuda/toolkit.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "platform/process.h"

namespace wg::cuda {
namespace {

// Keeps only labels and instructions. Address comments and wide margins would fill the panel.
std::string instructions_of(const std::string& listing, const std::string& symbol) {
    std::string text;
    bool is_wanted = symbol.empty();
    for (const std::string& raw : split(listing, '\n')) {
        const std::string_view line = trim(raw);
        if (line.starts_with(".text.") && !symbol.empty())
            is_wanted = line == fmt::format(".text.{}:", symbol);
        if (!is_wanted) continue;
        if (line.starts_with(".L_") && line.ends_with(':')) text.append(line).append("\n");
        if (!line.starts_with("/*") || !line.ends_with(';')) continue;
        const std::string_view instruction = trim(line.substr(line.find("*/") + 2));
        if (!instruction.starts_with("NOP"))
            text.append(trim(instruction.substr(0, instruction.size() - 1))).append("\n");
    }
    return text;
}

}  // namespace

OrReason<std::string> disassemble(const std::string& cubin, const std::string& symbol) {
    const std::optional<std::filesystem::path> program = toolkit_program("nvdisasm");
    if (!program)
        return {.reason = "SASS needs nvdisasm. " + how_to_install("the CUDA Toolkit", "cuda-nvdisasm")};
    std::error_code ignored;
    const std::filesystem::path folder = std::filesystem::temp_directory_path(ignored);
    if (folder.empty()) return {.reason = "SASS needs a temporary file, and TMPDIR names no folder."};
    const std::filesystem::path file = folder / fmt::format("warpglass-{:x}.cubin", std::random_device()());
    try {
        write_file(file, cubin);
    } catch (const Error& error) {
        return {.reason = fmt::format("SASS needs a temporary file. {}", error.what())};
    }
    OrReason<std::string> sass;
    try {
        const std::string text = instructions_of(
            ChildProcess({program->string(), "-c", file.string()}).channel().read_to_end(), symbol);
        if (text.empty()) throw DeviceError("It could not read this kernel.");
        sass.value = text;
    } catch (const Error& error) {
        sass.reason = fmt::format("SASS needs nvdisasm, which failed. {}", error.what());
    }
    std::filesystem::remove(file, ignored);
    return sass;
}

}  // namespace wg::cuda
