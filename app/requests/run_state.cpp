#include "requests/run_state.h"

namespace wg {

DrawState state_of_run(DrawState state, const Mesh& mesh, const MaterialRun& run) {
    state.cull_back &= !(state.spares_double_sided && run.is_double_sided);
    if (run.alpha_mode == AlphaMode::blend) {
        state.blend = true;
        state.depth_write = state.equal_test = state.alpha_to_coverage = false;
    }
    // Where a fragment would be discarded, the pre-pass left another depth, so the equal test drops it.
    state.alpha_test &= run.alpha_mode == AlphaMode::mask && !state.tests_equal();
    if (state.has_discard_effect() && !state.alpha_test &&
        (state.tests_equal() || has_material(mesh, AlphaMode::mask)))
        state.effect = Effect::plain;
    return state;
}

DrawState prepass_state(const DrawState& state) {
    return {.cull_back = state.cull_back,
            .effect = state.has_discard_effect() ? Effect::discard : Effect::plain,
            .samples = state.samples,
            .spares_double_sided = state.spares_double_sided,
            .alpha_test = state.alpha_test};
}

}  // namespace wg
