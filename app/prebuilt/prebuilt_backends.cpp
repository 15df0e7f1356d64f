#include "prebuilt/prebuilt_backends.h"

#include "core/files.h"
#include "core/hash.h"
#include "core/shared_cache.h"
#include "core/text.h"
#include "platform/system.h"
#include "prebuilt/code_formats.h"

namespace wg {
namespace fs = std::filesystem;
namespace {

constexpr const char* not_prebuilt =
    "A browser cannot compile CUDA, and this kernel was not compiled ahead for these settings and this chip. "
    "Try a preset on the H200 model, or use the desktop app.";
constexpr const char* no_compiler_for_file =
    "A browser cannot compile CUDA. Open this file in the desktop app.";

uint64_t key_of(const Sources& sources, std::string_view options) {
    uint64_t hash = hash_text(options);
    for (const auto& [name, text] : sources) hash = hash_text(text, hash_text(name, hash));
    return hash;
}

bool is_example(const CudaSource& source) {
    return is_same_file(fs::path(source.path).parent_path(), data_path("assets/examples"));
}

class PrebuiltBackends : public Backends, CudaTools {
public:
    PrebuiltBackends(std::shared_ptr<CodeStore> store, BackendsPtr compilers)
        : store_(std::move(store)), compilers_(std::move(compilers)) {}

    std::unique_ptr<DrawDevice> open_draws(const DeviceName& name, const std::stop_token& /*stop*/) override {
        throw DeviceError("A browser cannot use {}. The desktop app can.", name.api());
    }

    std::unique_ptr<KernelDevice> open_kernels(const DeviceName& name, const Reporter& /*report*/,
                                               const std::stop_token& /*stop*/) override {
        throw DeviceError("A browser cannot use {}. The desktop app can.", name.api());
    }

    OrReason<CodeReport> compile_offline(const OfflineCompileRequest& request) override {
        const CompileRequest& code = request.code;
        const std::string options =
            fmt::format("{} {} {}", request.architecture, request.wants_sass, describe(code.defines));
        return stored(code.kernel + "-listings", key_of(code.sources, options),
                      [&] { return compilers_->compile_offline(request); })
            .value_or(OrReason<CodeReport>{.reason = not_prebuilt});
    }

    OrReason<std::string> compile_ptx(const PtxRequest& request) override {
        const std::string options = fmt::format("{} {}", request.architecture, request.is_debug);
        return stored(fs::path(request.file).stem().string(), key_of(request.sources, options),
                      [&] {
                          OrReason<std::string> ptx = compilers_->compile_ptx(request);
                          if (!ptx) throw DeviceError("{}", ptx.reason);
                          return ptx;
                      })
            .value_or(OrReason<std::string>{.reason = not_prebuilt});
    }

    std::string spirv_of(const Sources& sources, const std::string& file) override {
        const auto listing = stored("spirv", hash_text(file, source_hash(sources, Language::glsl)), [&] {
            return OrReason<std::string>{compilers_->spirv_of(sources, file)};
        });
        return listing ? **listing : "; A browser cannot compile GLSL. The desktop app shows this listing.";
    }

    CudaTools* cuda_tools() override { return this; }

private:
    template <class Make, class Value = std::invoke_result_t<Make>>
    std::optional<Value> stored(const std::string& group, uint64_t key, const Make& make) {
        std::function<std::string()> packed;
        if (compilers_) packed = [&] { return packed_code(make()); };
        const std::optional<std::string> bytes = store_->get(group, key, packed);
        return bytes ? std::optional(unpacked_code<Value>(*bytes)) : std::nullopt;
    }

    CompiledSourcePtr compile(const CudaSource& source) override {
        if (!is_example(source)) throw DeviceError("{}", no_compiler_for_file);
        const std::string name = fs::path(source.path).stem().string();
        const uint64_t key =
            key_of({{name, source.text}}, fmt::format("{} {}", source.architecture, source.is_program));
        const CompiledSourcePtr compiled = compiled_.get(key, [&] {
            std::optional<CompiledSource> found =
                stored("example-" + name, key, [&] { return *compilers_->cuda_tools()->compile(source); });
            if (!found) throw DeviceError("{}", not_prebuilt);
            return std::move(*found);
        });
        if (const std::scoped_lock lock(mutex_); compilers_) sources_[compiled->id] = source;
        return compiled;
    }

    // The stored copy lacks the machine code and the executable.
    CompiledSourcePtr compiled_whole(const CompiledSource& compiled) {
        const std::scoped_lock lock(mutex_);
        return compilers_->cuda_tools()->compile(sources_.at(compiled.id));
    }

    OrReason<std::string> sass_of(const CompiledSource& compiled, const std::string& symbol) override {
        return stored("example-listings", hash_text(symbol, compiled.id),
                      [&] { return compilers_->cuda_tools()->sass_of(*compiled_whole(compiled), symbol); })
            .value_or(OrReason<std::string>{.reason = not_prebuilt});
    }

    // No program runs here, so there is nothing to agree to.
    void allow(const std::string& /*path*/) override {}
    void allow_all() override {}
    bool is_allowed(const std::string& /*path*/) override { return true; }

    ProgramRunPtr run_main(const CudaSource& source, const CompiledSource& compiled,
                           const RunSettings& settings) override {
        const auto run_to = [&](uint64_t launch) {
            const uint64_t key = hash_text(fmt::format("{} {} {} {}", launch, settings.chip,
                                                       settings.max_steps, join(settings.arguments, "\n")),
                                           compiled.id);
            return runs_.get(key, [&] {
                std::optional<ProgramRun> found =
                    stored("example-" + fs::path(source.path).stem().string(), key, [&] {
                        CudaTools& tools = *compilers_->cuda_tools();
                        tools.allow(source.path);
                        return *tools.run_main(
                            source, *compiled_whole(compiled),
                            {launch, settings.arguments, settings.chip, settings.max_steps});
                    });
                if (found) return std::move(*found);
                throw InputError(
                    "A browser cannot run a program, and this one was not run ahead with these arguments, "
                    "this "
                    "loop budget and this chip. Reset the lesson, or use the desktop app.");
            });
        };
        // The first run saves several launches.
        const ProgramRunPtr run = run_to(0);
        const bool is_enough =
            run->saved.contains(settings.launch) || settings.launch >= run->launches.size();
        return is_enough ? run : run_to(settings.launch);
    }

    std::shared_ptr<CodeStore> store_;
    BackendsPtr compilers_;
    SharedCache<CompiledSource> compiled_{16};
    SharedCache<ProgramRun> runs_{4};
    std::mutex mutex_;
    std::map<uint64_t, CudaSource> sources_;  // by the id of their compiled code
};

}  // namespace

BackendsPtr prebuilt_backends(std::shared_ptr<CodeStore> store, BackendsPtr compilers) {
    return std::make_shared<PrebuiltBackends>(std::move(store), std::move(compilers));
}

}  // namespace wg
