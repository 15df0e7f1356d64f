#include "lessons/phrases.h"

#include "core/text.h"

namespace wg {
namespace {

std::string phrase_for(const Lesson& lesson, const SettingSpec& spec, const std::string& value) {
    const auto choice = std::ranges::find(spec.type.choices, value, &Choice::value);
    if (spec.names_file(value)) return std::filesystem::path(value).filename().string();
    const std::string shown = choice != spec.type.choices.end() ? choice->label
                              : spec.type.shown_as != nullptr
                                  ? spec.type.shown_as(parse_number(value).value())
                                  : value;
    const auto phrase = std::ranges::find_if(phrases(), [&](const Phrase& each) {
        return (each.lesson.empty() || each.lesson == lesson.name) && each.key == spec.key &&
               (each.value.empty() || each.value == value);
    });
    if (phrase == phrases().end()) return spec.label + " " + shown;
    return fmt::format(fmt::runtime(phrase->words), shown, fmt::arg("l", lower_case(shown)),
                       fmt::arg("v", value));
}

// The first that matches is used.
constexpr auto all_phrases = std::to_array<Phrase>({
    {"banks", "padding", "0", "without padding"},
    {"banks", "padding", "1", "padded by 1 element"},
    {"banks", "padding", "", "padded by {} elements"},
    {"banks", "swizzle", "off", "without swizzle"},
    {"banks", "swizzle", "", "with {} swizzle"},
    {"banks", "access", "column", "reading a column"},
    {"banks", "access", "row", "reading a row"},
    {"banks", "access", "broadcast", "reading one element"},
    {"banks", "access", "ldmatrix", "read with ldmatrix"},
    {"banks", "tile", "", "{} tile"},
    {"banks", "banks", "", "drawn with {} banks"},
    {"banks", "barrier", "on", "with the barrier"},
    {"banks", "barrier", "off", "without the barrier"},
    {"banks", "pattern", "transpose", "a tile"},
    {"banks", "pattern", "custom", "typed addresses"},
    {"banks", "pass", "", "passes done: {}"},
    {"coalescing", "stride", "", "stride {}"},
    {"coalescing", "offset", "0", "aligned"},
    {"coalescing", "offset", "", "offset by {}"},
    {"coalescing", "fields", "", "{} fields"},
    {"coalescing", "pattern", "custom", "typed addresses"},
    {"coalescing", "pattern", "", "{l}"},
    {"ids", "color", "sm", "coloured by SM"},
    {"ids", "color", "slot", "coloured by warp slot"},
    {"ids", "color", "fullness", "coloured by how full each warp is"},
    {"ids", "color", "", "coloured by {l}"},
    {"ids", "stage", "", "{l} stage"},
    {"ids", "isolate", "none", "all SMs"},
    {"ids", "isolate", "", "only SM {}"},
    {"earlyz", "shader", "plain", "plain shader"},
    {"earlyz", "shader", "discard_never", "shader with a discard that is never taken"},
    {"earlyz", "shader", "", "shader that {l}"},
    {"earlyz", "force_early", "on", "early test forced"},
    {"earlyz", "force_early", "off", "early test not forced"},
    {"earlyz", "prepass", "on", "with a depth pre-pass"},
    {"earlyz", "prepass", "off", "without a pre-pass"},
    {"earlyz", "equal", "on", "with an equal test"},
    {"earlyz", "equal", "off", "with a less-or-equal test"},
    {"earlyz", "blend", "on", "with blending"},
    {"earlyz", "blend", "off", "without blending"},
    {"earlyz", "msaa", "1", "without MSAA"},
    {"earlyz", "msaa", "", "{}× MSAA"},
    {"divergence", "pattern", "", "{l} pattern"},
    {"divergence", "cell", "", "{}-pixel cells"},
    {"divergence", "align", "on", "aligned to warps"},
    {"divergence", "align", "off", "not aligned"},
    {"divergence", "sort", "on", "sorted"},
    {"divergence", "sort", "off", "not sorted"},
    {"divergence", "branchless", "on", "without a branch"},
    {"divergence", "branchless", "off", "with a branch"},
    {"grid", "elements", "", "{} elements"},
    {"grid", "bounds_check", "on", "with a bounds check"},
    {"grid", "bounds_check", "off", "without a bounds check"},
    {"grid", "waves", "1", "1 full wave"},
    {"grid", "waves", "", "{} full waves"},
    {"grid", "one_more", "on", "one block more"},
    {"grid", "one_more", "off", "no extra block"},
    {"start", "view", "loop", "a loop on the CPU"},
    {"start", "view", "kernel", "a kernel on the GPU"},
    {"start", "view", "memory", "host and device memory"},
    {"start", "block", "", "{} threads per block"},
    {"start", "bounds_check", "on", "with a bounds check"},
    {"start", "bounds_check", "off", "without a bounds check"},
    {"start", "i", "", "element {}"},
    {"start", "elements", "", "{} elements"},
    {"reduction", "method", "shuffle", "with shuffles"},
    {"reduction", "method", "", "{l}"},
    {"reduction", "picture", "tree", "the tree of additions"},
    {"reduction", "picture", "warps", "the lanes that add"},
    {"reduction", "step", "0", "all steps"},
    {"reduction", "step", "", "step {}"},
    {"occupancy", "threads", "", "{} threads per block"},
    {"occupancy", "registers", "", "{} registers per thread"},
    {"occupancy", "shared_bytes", "", "{} bytes of shared memory"},
    {"occupancy", "chip", "", "{}"},
    {"stalls", "warps", "1", "1 warp"},
    {"stalls", "warps", "", "{} warps"},
    {"stalls", "independent", "1", "1 chain of instructions"},
    {"stalls", "independent", "", "{} independent chains"},
    {"stalls", "schedulers", "1", "1 scheduler"},
    {"stalls", "schedulers", "", "{} schedulers"},
    {"spills", "max_registers", "0", "no register cap"},
    {"spills", "max_registers", "", "at most {} registers"},
    {"transfer", "pinned", "on", "pinned memory"},
    {"transfer", "pinned", "off", "pageable memory"},
    {"transfer", "chunks", "1", "in one piece"},
    {"transfer", "chunks", "", "in {} chunks"},
    {"transfer", "mib", "", "{} MiB"},
    {"transfer", "submit", "", "{l}"},
    {"transfer", "steps", "", "{} steps"},
    {"roofline", "intensity", "", "{} FLOP per byte"},
    {"roofline", "kernel", "", "{}"},
    {"matmul", "method", "hopper", "with wgmma and TMA"},
    {"matmul", "method", "tensor", "on tensor cores"},
    {"matmul", "method", "registers", "with register tiles"},
    {"matmul", "method", "", "{l}"},
    {"matmul", "tile", "", "{0} × {0} tiles"},
    {"matmul", "picture", "", "{l}"},
    {"atomics", "method", "racy", "without atomics"},
    {"atomics", "method", "global", "with global atomics"},
    {"atomics", "method", "coarsened", "coarsened"},
    {"atomics", "method", "", "with {l}"},
    {"atomics", "image", "noise", "random pixels"},
    {"atomics", "image", "flat", "equal pixels"},
    {"atomics", "step", "0", "at the end"},
    {"atomics", "step", "", "after turn {}"},
    {"scan", "method", "", "{}"},
    {"scan", "blocks", "1", "one block"},
    {"scan", "blocks", "", "{} blocks"},
    {"scan", "step", "0", "all steps"},
    {"scan", "step", "", "step {}"},
    {"memory", "working_set", "", "working set of {}"},
    {"memory", "addresses", "1", "1 address per warp"},
    {"memory", "addresses", "", "{} addresses per warp"},
    {"chips", "chip", "", "{}"},
    {"chips", "versus", "", "beside {}"},
    {"", "scene", "", "the {l} scene"},
    {"", "parts", "all", "all parts"},
    {"", "parts", "", "{}"},
    {"", "material", "file", "with its materials"},
    {"", "material", "plain", "without materials"},
    {"", "triangulation", "", "{l} triangulation"},
    {"", "triangle_size", "", "{}-pixel triangles"},
    {"", "detail", "", "detail {}"},
    {"", "size", "", "{} pixels"},
    {"", "order", "", "drawn {l}"},
    {"", "wireframe", "on", "with wireframe"},
    {"", "wireframe", "off", "without wireframe"},
    {"", "range", "", "scale up to {}"},
    {"", "source", "", "{}"},
    {"shader", "pass", "all", "all passes"},
    {"shader", "pass", "image", "the Image pass"},
    {"shader", "pass", "", "Buffer {}"},
    {"shader", "uniforms", "", "with {}"},
    {"", "bytes", "", "{v}-byte elements"},
    {"", "index", "", "index {}"},
    {"", "block", "", "{} threads per block"},
    {"", "cull", "material", "culled by material"},
    {"", "view", "", "{l}"},
});

}  // namespace

std::span<const Phrase> phrases() {
    return all_phrases;
}

std::string in_phrases(const Lesson& lesson, const Settings& settings, const Assignments& assignments) {
    std::vector<std::string> parts;
    for (const SettingSpec& spec : settings.specs()) {
        const auto assigned = assignments.find(spec.key);
        if (assigned == assignments.end() || spec.placement == Placement::picture) continue;
        const std::string words = phrase_for(lesson, spec, assigned->second);
        // A file's name keeps its case.
        parts.push_back(parts.empty() && !spec.names_file(assigned->second) ? capitalized(words) : words);
    }
    return join(parts, ", ");
}

}  // namespace wg
