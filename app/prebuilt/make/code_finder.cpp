#include "prebuilt/make/code_finder.h"

#include "core/hash.h"

namespace wg {

std::set<uint64_t> CodeFinder::code_of(const State& state, bool with_main_view, bool with_panel) {
    recorded_.begin(state.devices, {});
    found_.clear();
    try {
        if (with_main_view) state.lesson->main_view(state.settings, *this);
        if (with_panel) state.lesson->panel_view(state.settings, *this);
    } catch (const InputError&) {
        return {};
    }
    return found_;
}

// A lesson may edit a kernel's text instead of defining a macro.
void CodeFinder::note(std::string_view use, const Sources& sources, const std::string& kernel,
                      const Defines& defines) {
    const auto file = sources.find(kernel_file(kernel, Language::cuda));
    found_.insert(hash_text(fmt::format("{} {} {} {}", use, kernel, describe(defines),
                                        file != sources.end() ? file->second : "")));
}

OrReason<CodeReport> CodeFinder::compile_offline(const OfflineCompileRequest& request) {
    note(request.wants_sass ? "SASS" : "report", request.code.sources, request.code.kernel,
         request.code.defines);
    return {};
}

// A view may count on the model to answer when it asks for it by name.
DrawAnswer CodeFinder::answer_draw(const GraphicsRequest& request, const DrawOptions& options) {
    const bool names_model =
        options.source == DrawSource::model || options.source == DrawSource::default_model;
    return names_model && options.when == When::now ? recorded_.draw(request, options) : DrawAnswer();
}

KernelAnswer CodeFinder::answer_kernel(const ComputeRequest& request, const KernelOptions& options) {
    const bool is_for_model =
        options.for_stepping || (!options.from_hopper_recording && recorded_.compute().live);
    if (!is_for_model) return recorded_.run(request, options);
    if (const auto* code = std::get_if<CompileRequest>(&request))
        note("SASS", code->sources, code->kernel, code->defines);
    const auto* kernel = std::get_if<KernelRequest>(&request);
    if (kernel == nullptr || launch_in(kernel->operation) == nullptr) return {};
    std::vector<Launch> launches = kernel->prepare;
    if (kernel->check) launches.push_back(*kernel->check);
    if (const auto* sequence = std::get_if<LaunchSequence>(&kernel->operation))
        launches.insert(launches.end(), sequence->launches.begin(), sequence->launches.end());
    launches.push_back(kernel->launch());
    for (const Launch& launch : launches) note("run", kernel->sources, launch.kernel, launch.defines);
    if (options.for_stepping)
        note("step", kernel->sources, kernel->launch().kernel, kernel->launch().defines);
    return {};
}

}  // namespace wg
