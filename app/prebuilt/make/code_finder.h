#pragma once

#include <set>

#include "devices/caching_gpu.h"
#include "documents/state.h"

namespace wg {

// Tells which code a state's views would have compiled, without compiling, drawing or interpreting. It misses
// what a view asks for only once it has a result.
class CodeFinder : Gpu {
public:
    explicit CodeFinder(const DevicePoolPtr& pool) : recorded_(pool) {}

    // Returns a hash for each piece of code. A state that its lesson refuses has none.
    std::set<uint64_t> code_of(const State& state, bool with_main_view = true, bool with_panel = true);

private:
    bool draws_on_cpu() override { return false; }
    std::optional<DeviceInfo> compute_device() override { return recorded_.compute_device(); }
    OrReason<CodeReport> compile_offline(const OfflineCompileRequest& request) override;
    OrReason<std::string> compile_ptx(const PtxRequest& /*request*/) override { return {}; }
    std::string spirv_of(const Sources& /*sources*/, const std::string& /*file*/) override { return ""; }
    DrawAnswer answer_draw(const GraphicsRequest& request, const DrawOptions& options) override;
    KernelAnswer answer_kernel(const ComputeRequest& request, const KernelOptions& options) override;

    void note(std::string_view use, const Sources& sources, const std::string& kernel,
              const Defines& defines);

    CachingGpu recorded_;
    std::set<uint64_t> found_;
};

}  // namespace wg
