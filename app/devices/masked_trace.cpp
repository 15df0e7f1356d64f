#include "devices/masked_trace.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

#include "requests/run_state.h"

namespace wg {
namespace {

// Depth is a linear function of the pixel, even for a triangle that reaches behind the camera.
class DepthPlane {
public:
    DepthPlane() = default;
    DepthPlane(const DrawRequest& request, uint32_t triangle) {
        const glm::dvec2 half(request.size.width / 2.0, request.size.height / 2.0);
        glm::dmat3 places(0);
        glm::dvec3 depths(0);
        for (int corner = 0; corner < 3; ++corner) {
            const Vertex& vertex = request.mesh->vertices[request.mesh->triangles[triangle][corner]];
            const glm::dvec4 clip = request.camera.to_clip * glm::vec4(vertex.position, 1);
            places[corner] = {(glm::dvec2(clip) + clip.w) * half, clip.w};
            depths[corner] = clip.z;
        }
        factors_ = depths * glm::inverse(places);
        const glm::dvec3 ws(places[0].z, places[1].z, places[2].z);
        if (std::min({ws.x, ws.y, ws.z}) <= 0) return;
        depths /= ws;
        std::tie(nearest_, farthest_) = std::minmax({depths.x, depths.y, depths.z});
    }

    float at(Pixel pixel) const {
        const double depth = glm::dot(factors_, glm::dvec3(pixel.x + 0.5, pixel.y + 0.5, 1));
        // A triangle seen edge-on has no usable plane, yet rounding may let it cover a pixel.
        return static_cast<float>(std::fmax(std::fmin(depth, farthest_), nearest_));
    }

private:
    glm::dvec3 factors_{0};
    double nearest_ = 0;
    double farthest_ = 1;
};

// Returns each masked quad's triangle and index, in the order of submission.
std::vector<std::pair<uint32_t, uint32_t>> masked_quads(const DrawRequest& request, const Trace& trace) {
    std::vector<bool> is_masked(request.mesh->triangles.size());
    for (const MaterialRun& run : material_runs(request))
        std::fill_n(is_masked.begin() + run.first, run.count, run.alpha_mode == AlphaMode::mask);
    std::vector<std::pair<uint32_t, uint32_t>> quads;
    for (uint32_t i = 0; i < trace.quads.size(); ++i) {
        const uint32_t triangle = trace.quads[i].triangle;
        if (triangle < is_masked.size() && is_masked[triangle]) quads.emplace_back(triangle, i);
    }
    std::ranges::sort(quads);
    return quads;
}

void test_quad(QuadRecord& quad, const DepthPlane& plane, Grid<float>& nearest) {
    for (int lane = 0; lane < quad_lanes; ++lane) {
        const Pixel at = quad.pixel(lane);
        if (!quad.is_live(lane) || !nearest.contains(at)) continue;
        const float depth = plane.at(at);
        if (depth >= nearest[at]) {
            quad.live &= ~(1U << lane);
            quad.payload[lane] &= ~discarded_bit;
        } else if (!quad.is_discarded(lane)) {
            nearest[at] = depth;
        }
    }
}

// Drops the warps that have no quad left. The others keep their order.
void renumber_warps(Trace& trace) {
    std::vector<uint8_t> widths;
    uint32_t count = 0;
    std::optional<uint32_t> last;
    for (QuadRecord& quad : trace.quads) {
        if (std::exchange(last, quad.first.warp) != quad.first.warp) {
            if (!trace.warps.widths.empty()) widths.push_back(trace.warps.widths.at(quad.first.warp));
            ++count;
        }
        quad.first.warp = count - 1;
    }
    trace.warps.count = count;
    trace.warps.widths = std::move(widths);
}

}  // namespace

void drop_hidden_in_slices(const DrawRequest& request, Trace& trace) {
    const DrawState& state = request.state;
    if (!has_material(*request.mesh, AlphaMode::mask) || !state.alpha_test || !state.depth_test ||
        !state.writes_depth())
        return;
    Grid<float> nearest(trace.size, INFINITY);
    DepthPlane plane;
    std::optional<uint32_t> last;
    for (const auto& [triangle, index] : masked_quads(request, trace)) {
        if (std::exchange(last, triangle) != triangle) plane = DepthPlane(request, triangle);
        test_quad(trace.quads[index], plane, nearest);
    }
    std::erase_if(trace.quads, [](const QuadRecord& quad) { return quad.live == 0; });
    renumber_warps(trace);
}

}  // namespace wg
