#include "prebuilt/prebuilt_fallback.h"

#include <mutex>
#include <set>

#include "instrument/cuda_tools.h"
#include "prebuilt/prebuilt_backends.h"

namespace wg {
namespace {

template <class Value>
OrReason<Value> or_advice(OrReason<Value> stored, const std::string& why_no_compiler) {
    if (stored) return stored;
    return {.reason =
                "This kernel was not compiled ahead for these settings and this chip. " + why_no_compiler};
}

class PrebuiltFallback : public Backends, CudaTools {
public:
    PrebuiltFallback(BackendsPtr local, std::shared_ptr<CodeStore> store)
        : local_(std::move(local)), stored_(prebuilt_backends(std::move(store))) {}

    std::unique_ptr<DrawDevice> open_draws(const DeviceName& name, const std::stop_token& stop) override {
        return local_->open_draws(name, stop);
    }

    std::unique_ptr<KernelDevice> open_kernels(const DeviceName& name, const Reporter& report,
                                               const std::stop_token& stop) override {
        return local_->open_kernels(name, report, stop);
    }

    OrReason<CodeReport> compile_offline(const OfflineCompileRequest& request) override {
        OrReason<CodeReport> made = local_->compile_offline(request);
        return made ? std::move(made) : or_advice(stored_->compile_offline(request), made.reason);
    }

    OrReason<std::string> compile_ptx(const PtxRequest& request) override {
        OrReason<std::string> made = local_->compile_ptx(request);
        return made ? std::move(made) : or_advice(stored_->compile_ptx(request), made.reason);
    }

    std::string spirv_of(const Sources& sources, const std::string& file) override {
        return local_->spirv_of(sources, file);
    }

    CudaTools* cuda_tools() override { return this; }

private:
    CompiledSourcePtr compile(const CudaSource& source) override {
        std::string why_not;
        try {
            return local_->cuda_tools()->compile(source);
        } catch (const DeviceError& error) {
            why_not = error.what();
        }
        // The examples are stored for one architecture, and their reports say which.
        CudaSource stored_as = source;
        stored_as.architecture = CudaSource().architecture;
        try {
            CompiledSourcePtr found = stored_->cuda_tools()->compile(stored_as);
            const std::scoped_lock lock(mutex_);
            stored_ids_.insert(found->id);
            return found;
        } catch (const DeviceError&) {
            throw DeviceError("{}", why_not);
        }
    }

    OrReason<std::string> sass_of(const CompiledSource& compiled, const std::string& symbol) override {
        if (!is_stored(compiled)) return local_->cuda_tools()->sass_of(compiled, symbol);
        return or_advice(stored_->cuda_tools()->sass_of(compiled, symbol),
                         "Its SASS needs the CUDA Toolkit.");
    }

    void allow(const std::string& path) override { local_->cuda_tools()->allow(path); }
    void allow_all() override { local_->cuda_tools()->allow_all(); }
    bool is_allowed(const std::string& path) override { return local_->cuda_tools()->is_allowed(path); }

    ProgramRunPtr run_main(const CudaSource& source, const CompiledSource& compiled,
                           const RunSettings& settings) override {
        if (!is_stored(compiled)) return local_->cuda_tools()->run_main(source, compiled, settings);
        try {
            return stored_->cuda_tools()->run_main(source, compiled, settings);
        } catch (const InputError&) {
            throw InputError(
                "This program was not run ahead with these arguments, this loop budget and this chip. Reset "
                "the lesson. Running it anew needs the CUDA Toolkit's nvcc, on Linux or under WSL.");
        }
    }

    bool is_stored(const CompiledSource& compiled) {
        const std::scoped_lock lock(mutex_);
        return stored_ids_.contains(compiled.id);
    }

    BackendsPtr local_;
    BackendsPtr stored_;
    std::mutex mutex_;
    std::set<uint64_t> stored_ids_;
};

}  // namespace

BackendsPtr with_prebuilt_fallback(BackendsPtr local, std::shared_ptr<CodeStore> store) {
    return std::make_shared<PrebuiltFallback>(std::move(local), std::move(store));
}

}  // namespace wg
