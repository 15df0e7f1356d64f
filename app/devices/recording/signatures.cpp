#include "devices/recording/signatures.h"

#include <fmt/ranges.h>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <random>

#include "core/hash.h"
#include "core/overloaded.h"
#include "core/text.h"

namespace wg {
namespace {

// For a dispatch, the returned request has no mesh.
DrawRequest as_draw(const GraphicsRequest& request) {
    return std::visit(
        Overloaded{[](const DrawRequest& draw) { return draw; },
                   [](const DispatchRequest& dispatch) { return DrawRequest{.sources = dispatch.sources}; },
                   [](const UserShaderRequest& shader) { return shader.full_screen_draw(); }},
        request);
}

// Hashes the triangle indices and the camera's position. Version 1 files store this hash, so it must not
// change. Bit i of `other_way` rounds coordinate i the other way, if it lies almost halfway.
uint64_t scene_hash(const DrawRequest& request, unsigned other_way) {
    constexpr double rounding = 1e-5;  // relative to the distance
    if (!request.mesh) return 0;
    std::array<int64_t, 4> origin{};
    const glm::vec4 exact = request.camera.to_clip[3] * 200.0F;
    const double error = rounding * glm::length(exact);
    for (int i = 0; i < 4; ++i) {
        origin[i] = std::llround(exact[i]);
        if ((other_way >> i & 1) != 0)
            origin[i] = std::llround(exact[i] + (exact[i] > origin[i] ? error : -error));
    }
    return hash_bytes(std::as_bytes(std::span(request.mesh->triangles)),
                      hash_bytes(std::as_bytes(std::span(origin))));
}

// Returns the text as the preprocessor leaves it if none of `macros` is defined. Their sections hold no
// other.
std::string without_sections(std::string_view text, std::span<const std::string_view> macros) {
    constexpr std::string_view opening = "#ifdef ";
    enum class Place { outside, in_section, in_else } place = Place::outside;
    std::vector<std::string> kept;
    for (std::string& line : split(text, '\n')) {
        if (line.starts_with(opening) && std::ranges::count(macros, line.substr(opening.size())) > 0) {
            place = Place::in_section;
        } else if (place != Place::outside && (line == "#else" || line == "#endif")) {
            place = line == "#else" ? Place::in_else : Place::outside;
        } else if (place != Place::in_section) {
            kept.push_back(std::move(line));
        }
    }
    return join(kept, "\n");
}

// Most draws compile none of the shaders' code for textures, so a change there does not outdate them.
Sources signed_sources(const DrawRequest& request) {
    constexpr std::array<std::string_view, 4> unused{"TEXTURED", "ALPHA_TEST", "ALPHA_TEST_FIRST",
                                                     "DISCARD_FIRST"};
    Sources sources = request.sources;
    if ((request.mesh && request.mesh->materials) || request.state.effect == Effect::discard_first)
        return sources;
    sources.erase("textures.glsl");
    for (auto& [name, text] : sources) text = without_sections(text, unused);
    return sources;
}

uint64_t source_hash_of(const DrawRequest& request, Language language) {
    return source_hash(signed_sources(request), language) ^ scene_hash(request, 0);
}

// The camera comes from sin() and tan(), whose last bit depends on the C library.
bool has_source_hash(const DrawRequest& request, Language language, uint64_t hash) {
    const uint64_t scene = hash ^ source_hash(signed_sources(request), language);
    for (unsigned other_way = 0; other_way < 16; ++other_way) {
        if (scene_hash(request, other_way) == scene) return true;
    }
    return false;
}

// A hash of the vertices would differ between machines, because sin() can differ in the last bit. Randomly
// weighted sums of the clip coordinates can be compared with a tolerance instead.
struct GeometrySums {
    std::vector<double> sums;
    double tolerance = 0;
};

GeometrySums geometry_sums(const DrawRequest& request) {
    constexpr double rounding = 4e-6;  // the error of one coordinate, relative to its vertex's magnitude
    if (!request.mesh) return {};
    // NOLINTNEXTLINE(bugprone-random-generator-seed): every machine needs the same weights
    std::minstd_rand random;
    const glm::dmat4 to_clip(request.camera.to_clip);
    glm::dvec4 sums(0);
    double squares = 0;
    for (const Vertex& vertex : request.mesh->vertices) {
        const glm::dvec4 clip = to_clip * glm::dvec4(vertex.position, 1);
        const double share = static_cast<double>(random()) / std::minstd_rand::modulus;
        sums += (share < 0.5 ? share - 1 : share) * clip;
        squares += glm::dot(clip, clip);
    }
    return {{sums.x, sums.y, sums.z, sums.w}, rounding * std::sqrt(squares)};
}

// The fields are listed explicitly, so that adding one to Launch does not make every recording look outdated.
std::string launch_text(const Launch& launch, int repeats = 1, int chunks = 0) {
    std::string extras = launch.shared_bytes != 0 ? fmt::format(" {}", launch.shared_bytes) : "";
    for (const TensorMap& map : launch.tensor_maps)
        extras += fmt::format(" {}", std::array{map.buffer, map.element_bytes, map.matrix.width,
                                                map.matrix.height, map.box.width, map.box.height});
    return fmt::format("{} {} {} {} {} {}{};", launch.kernel, describe(launch.defines),
                       std::array{launch.grid.width, launch.grid.height, launch.grid_depth,
                                  launch.block.width, launch.block.height, launch.block_depth, repeats},
                       launch.buffers, launch.numbers, chunks, extras);
}

std::string operation_text(const Operation& operation) {
    return std::visit(
        Overloaded{
            [](const Launch& launch) { return launch_text(launch); },
            [](const LibraryCall& call) {
                return launch_text({.kernel = call.name(), .grid = call.matrix, .buffers = call.buffers});
            },
            [](const RepeatedLaunch& repeated) { return launch_text(repeated.launch, repeated.count); },
            [](const LaunchSequence& sequence) {
                std::string text;
                for (const Launch& launch : sequence.launches) text += launch_text(launch);
                return text;
            },
            [](const HostTransfer& transfer) { return launch_text(transfer.launch, 1, transfer.chunks); },
            [](const HostTimedSum& sum) { return launch_text(sum.launch); }},
        operation);
}

uint64_t hash_of(const KernelRequest& request) {
    std::string text = operation_text(request.operation);
    for (const Launch& launch : request.prepare) text += launch_text(launch);
    for (const BufferSpec& buffer : request.buffers)
        text += fmt::format("{} {} {};", buffer.bytes, buffer.fill, buffer.contents);
    return hash_text(text);
}

// A lesson that has no compiler cannot know the launch.
std::optional<uint64_t> hash_of(const UserLaunch& launch) {
    if (launch.kernel.empty()) return std::nullopt;
    const auto [grid, block] = std::pair(launch.grid, launch.block);
    return hash_text(launch_text({}) + fmt::format("{} {} {}", launch.kernel,
                                                   std::array{grid.x, grid.y, grid.z, block.x, block.y,
                                                              block.z, launch.shared_bytes},
                                                   fmt::join(launch.values, ";")));
}

// Returns nothing if the request runs no kernel.
std::optional<uint64_t> launch_hash(const ComputeRequest& request) {
    using Hash = std::optional<uint64_t>;
    return std::visit(
        Overloaded{[](const KernelRequest& kernel) -> Hash { return hash_of(kernel); },
                   [](const UserKernelRequest& kernel) -> Hash { return hash_of(kernel.launch); },
                   [](const UserCountersRequest& kernel) -> Hash { return hash_of(kernel.launch); },
                   [](const auto&) -> Hash { return std::nullopt; }},
        request);
}

uint64_t source_hash_of(const ComputeRequest& request, Language language) {
    return std::visit([&](const auto& each) { return source_hash(each.sources, language); }, request);
}

}  // namespace

void sign(RecordedResult& entry, const GraphicsRequest& request) {
    const DrawRequest draw = as_draw(request);
    entry.source_hash = source_hash_of(draw, entry.device.language);
    entry.geometry_sums = geometry_sums(draw).sums;
}

void sign(RecordedResult& entry, const ComputeRequest& request) {
    entry.source_hash = source_hash_of(request, entry.device.language);
    entry.launch_hash = launch_hash(request);
}

bool is_current(const RecordedResult& entry, const GraphicsRequest& request) {
    const DrawRequest draw = as_draw(request);
    if (!has_source_hash(draw, entry.device.language, entry.source_hash)) return false;
    if (entry.geometry_sums.empty()) return true;
    const GeometrySums now = geometry_sums(draw);
    return std::ranges::equal(entry.geometry_sums, now.sums,
                              [&](double then, double sum) { return std::abs(then - sum) <= now.tolerance; });
}

bool has_same_sources(const RecordedResult& entry, const ComputeRequest& request) {
    return entry.source_hash == source_hash_of(request, entry.device.language);
}

bool has_same_launch(const RecordedResult& entry, const ComputeRequest& request) {
    const std::optional<uint64_t> now = launch_hash(request);
    return !entry.launch_hash || !now || entry.launch_hash == now;
}

}  // namespace wg
