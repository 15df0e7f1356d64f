#include "devices/cuda/inspector.h"

#include "core/error.h"
#include "core/text.h"
#include "devices/cuda/compile_queue.h"
#include "devices/cuda/disassembler.h"

namespace wg::cuda {
namespace {

// ptxas writes "Used 64 registers" and "8 bytes spill stores".
int number_before(const std::string& log, const std::string& words) {
    const size_t end = log.rfind(" " + words);
    const size_t start = log.find_last_not_of("0123456789", end - 1) + 1;
    const auto number =
        end != std::string::npos ? parse_integer(log.substr(start, end - start)) : std::nullopt;
    if (!number) throw DeviceError("The compiler's report does not give the {}.", words);
    return static_cast<int>(*number);
}

}  // namespace

Maybe<CodeReport> Inspector::report(const CodeRequest& request) {
    const Launch& launch = request.launch;
    const std::string key =
        fmt::format("{} {}", request.architecture, CompileQueue::key_of(request.sources, launch));
    try {
        if (!compiler_) compiler_.emplace();
        const Compiled& code = compiled_.get(key, [&] {
            return compiler_->compile(request.sources, kernel_file(launch.kernel, Language::cuda),
                                      launch.defines, request.architecture);
        });
        CodeReport report{
            .provenance = {Source::measured,
                           fmt::format("NVRTC {}, sm_{}", compiler_->version(), request.architecture)},
            .registers = number_before(code.log, "registers"),
            .stack_bytes = number_before(code.log, "bytes stack frame"),
            .spill_store_bytes = number_before(code.log, "bytes spill stores"),
            .spill_load_bytes = number_before(code.log, "bytes spill loads"),
            .shared_bytes =
                code.log.find("bytes smem") != std::string::npos ? number_before(code.log, "bytes smem") : 0,
            .ptx = code.ptx};
        if (request.wants_sass) report.sass = disassembled_.get(key, [&] { return disassemble(code.cubin); });
        return {report};
    } catch (const DeviceError& error) {
        return {.reason = error.what()};
    }
}

}  // namespace wg::cuda
