#include "backends/opengl/opengl_device.h"

#include <algorithm>

#include "backends/opengl/posix/material_objects.h"
#include "backends/opengl/posix/programs.h"
#include "devices/draw_calls.h"

namespace wg {
namespace {

using gl::Object;

struct MeshObjects {
    Object vertices;
    Object triangles;
    Object layout;
};

struct Targets {
    std::vector<Object> images;
    Object drawn;
    Object resolved;  // the same as `drawn`, unless that is multisampled
};

// DrawCalls with a linked program for each DrawProgram.
struct LinkedCalls : DrawCalls {
    std::vector<Object> linked;
};

class OpenGlDraws : public DrawRunner {
public:
    OpenGlDraws() {
        // Use Vulkan's conventions, so that the same matrices and shaders produce the same rows in memory.
        // OpenGL treats the first row as the bottom one, which reverses the winding order.
        gl_.ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        gl_.FrontFace(GL_CW);
        gl_.ProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
        gl_.BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        gl_.Disable(GL_DITHER);
        GLint64 largest_buffer = 0;
        gl_.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &largest_buffer);
        abilities_ = {.largest_side = gl_.integer(GL_MAX_RENDERBUFFER_SIZE),
                      .largest_buffer = static_cast<uint64_t>(largest_buffer),
                      .has_clock = gl_.has("GL_ARB_shader_clock")};
        if (info().provenance.device.find("Intel") != std::string::npos)
            abilities_.reported_width = ReportedWidth::upper_bound;
        if (gl_.integer(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS) < 2)
            abilities_.no_vertex_trace =
                "This OpenGL driver does not let a vertex shader write down where it ran.";
    }

    DeviceInfo info() const override { return gl_.info(); }

protected:
    const Abilities& abilities() const override { return abilities_; }

    OrReason<ThreadTrace> trace_threads(const DispatchRequest& request) override {
        constexpr size_t safe_workgroups = 1 << 18;
        const Extent block = request.block;
        const Extent grid = grid_for(request.size, block);
        const uint64_t bytes = request.size.area() * sizeof(ThreadId);
        if (bytes > abilities_.largest_buffer) return {.reason = too_many_threads};
        gl_.UseProgram(*programs_.linked(
            request.sources, {"ids.comp"},
            {{"BLOCK_X", std::to_string(block.width)}, {"BLOCK_Y", std::to_string(block.height)}}));
        ThreadTrace trace{{.has_sm_ids = info().sm_count > 0}, block, Grid<ThreadId>(request.size)};
        const std::array<int32_t, 4> numbers{request.size.width, request.size.height};
        const std::array buffers{gl_.buffer(bytes), gl_.buffer(sizeof(uint32_t), &trace.warps.count),
                                 gl_.buffer(sizeof numbers, numbers.data())};
        for (const int binding : {0, 1})
            gl_.BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, *buffers[binding]);
        gl_.BindBufferBase(GL_UNIFORM_BUFFER, 0, *buffers[2]);
        const double milliseconds =
            predict_milliseconds(grid, safe_workgroups, stopwatch(), [&](Extent part) {
                gl_.DispatchCompute(part.width, part.height, 1);
                gl_.MemoryBarrier(GL_ALL_BARRIER_BITS);
                gl_.Finish();
            });
        if (milliseconds > longest_submission_ms)
            return {.reason = too_long_text("This dispatch", info(), milliseconds) +
                              " Choose a smaller size or larger blocks."};
        gl_.ClearNamedBufferData(*buffers[1], GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
        gl_.DispatchCompute(grid.width, grid.height, 1);
        read(buffers[0], std::span(trace.threads.values));
        read(buffers[1], std::span(&trace.warps.count, 1));
        // Except on NVIDIA, OpenGL reports the warp width only inside a shader, so infer it from the lanes.
        trace.warps.width = trace.warps.has_sm_ids
                                ? gl_.integer(GL_WARP_SIZE_NV)
                                : static_cast<int>(std::bit_ceil(
                                      std::ranges::max(trace.threads.values, {}, &ThreadId::lane).lane + 1U));
        trace.warps.widths_are_inferred = !trace.warps.has_sm_ids;
        return {std::move(trace)};
    }

    void begin(const DrawRequest& request) override {
        request_ = &request;
        const Mesh& mesh = *request.mesh;
        gl_.BindVertexArray(*meshes_.get(mesh.hash, [&] { return upload(mesh); }).layout);
        const int samples = request.state.samples;
        targets_ =
            &all_targets_.get({request.size, samples}, [&] { return create_targets(request.size, samples); });
        const PatternNumbers numbers(request);
        numbers_ = gl_.buffer(sizeof numbers, &numbers);
        scratch_ = gl_.buffer(scratch_bytes(request));
        const auto upload_materials = [&] { return gl::MaterialObjects(gl_, *mesh.materials); };
        materials_ = mesh.materials ? &all_materials_.get(mesh.materials->hash, upload_materials) : nullptr;
        prepass_ = request.state.prepass ? link(prepass_program(request)) : LinkedCalls();
        gl_.check("preparing the draw");
    }

    TraceCounters run_traced(const DrawProgram& program, const Area& area, uint64_t buffer_bytes,
                             uint32_t capacity) override {
        if (std::exchange(record_bytes_, buffer_bytes) != buffer_bytes) records_ = gl_.buffer(buffer_bytes);
        gl_.ClearNamedBufferData(*counters_, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
        gl_.ClearNamedBufferData(*scratch_, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, &poison);
        bind(capacity);
        draw_frame(link(program), area);
        TraceCounters counters;
        read(counters_, std::span(&counters, 1));
        return counters;
    }

    Cost count(const DrawProgram& program, const Area& area) override {
        std::vector<std::pair<GLenum, Object>> queries{{GL_SAMPLES_PASSED, query()}};
        if (gl_.has("GL_ARB_pipeline_statistics_query")) {
            queries.emplace_back(GL_FRAGMENT_SHADER_INVOCATIONS, query());
            queries.emplace_back(GL_VERTEX_SHADER_INVOCATIONS, query());
        }
        bind(0);
        draw_frame(link(program), area, queries);
        Cost cost{.invocations = {.reason = no_invocation_count},
                  .samples_passed = result_of(queries[0].second)};
        if (queries.size() > 1) {
            cost.invocations = {result_of(queries[1].second)};
            cost.vertex_invocations = result_of(queries[2].second);
        }
        return cost;
    }

    OrReason<std::vector<double>> time(const DrawProgram& program, int draws) override {
        const LinkedCalls calls = link(program);
        // The first draw fills the queue, so that the timed ones never wait for the host.
        std::vector<Object> stamps;
        for (int i = 0; i <= draws; ++i) {
            if (i > 0 || draws > 1) draw_frame(calls, {.size = request_->size});
            // llvmpipe would batch the draws, and take all the timestamps together.
            if (info().provenance.on_cpu) gl_.Finish();
            gl_.QueryCounter(*stamps.emplace_back(query()), GL_TIMESTAMP);
        }
        std::vector<double> milliseconds(draws);
        for (int i = 0; i < draws; ++i)
            milliseconds[i] = static_cast<double>(result_of(stamps[i + 1]) - result_of(stamps[i])) * 1e-6;
        return {milliseconds};
    }

    void read_records(std::span<std::byte> records) override { read(records_, records); }

    std::vector<uint32_t> read_record_of_triangle() override {
        std::vector<uint32_t> records(request_->mesh->triangles.size());
        read(scratch_, std::span(records));
        return records;
    }

    Image read_image() override {
        Image image(request_->size);
        gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, *targets_->resolved);
        gl_.ReadPixels(0, 0, image.size.width, image.size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                       image.values.data());
        gl_.check("reading the image");
        return image;
    }

private:
    MeshObjects upload(const Mesh& mesh) const {
        MeshObjects objects{gl_.buffer(std::span(mesh.vertices).size_bytes(), mesh.vertices.data()),
                            gl_.buffer(std::span(mesh.triangles).size_bytes(), mesh.triangles.data()),
                            gl::Context::create(gl_.CreateVertexArrays, gl_.DeleteVertexArrays)};
        const GLuint layout = *objects.layout;
        gl_.VertexArrayVertexBuffer(layout, 0, *objects.vertices, 0, sizeof(Vertex));
        gl_.VertexArrayElementBuffer(layout, *objects.triangles);
        GLuint location = 0;
        for (const auto& [floats, offset] : {std::pair(3, offsetof(Vertex, position)),
                                             {3, offsetof(Vertex, normal)},
                                             {1, offsetof(Vertex, albedo)},
                                             {3, offsetof(Vertex, surface)}}) {
            gl_.EnableVertexArrayAttrib(layout, location);
            gl_.VertexArrayAttribFormat(layout, location, floats, GL_FLOAT, GL_FALSE, offset);
            gl_.VertexArrayAttribBinding(layout, location++, 0);
        }
        return objects;
    }

    Targets create_targets(Extent size, int samples) const {
        const auto framebuffer = [&] {
            return gl::Context::create(gl_.CreateFramebuffers, gl_.DeleteFramebuffers);
        };
        Targets targets{.drawn = framebuffer()};
        const auto attach = [&](const Object& to, GLenum point, GLenum format, int count) {
            const GLuint image = *targets.images.emplace_back(
                gl::Context::create(gl_.CreateRenderbuffers, gl_.DeleteRenderbuffers));
            gl_.NamedRenderbufferStorageMultisample(image, count > 1 ? count : 0, format, size.width,
                                                    size.height);
            gl_.NamedFramebufferRenderbuffer(*to, point, GL_RENDERBUFFER, image);
        };
        attach(targets.drawn, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
        attach(targets.drawn, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, samples);
        targets.resolved = samples > 1 ? framebuffer() : targets.drawn;
        if (samples > 1) attach(targets.resolved, GL_COLOR_ATTACHMENT0, GL_RGBA8, 1);
        return targets;
    }

    void bind(uint32_t capacity) {
        const GuardBand band(*request_, gl_.integer(GL_MAX_VIEWPORT_DIMS));
        struct alignas(16) Padded {
            SceneConstants scene;
            uint32_t first_triangle = 0;
        } constants{band.constants};
        constants.scene.capacity = capacity;
        constants_ = gl_.buffer(sizeof constants, &constants);
        gl_.BindBufferBase(GL_UNIFORM_BUFFER, 0, *constants_);
        GLuint binding = 0;
        for (const Object& buffer : {counters_, records_, scratch_})
            gl_.BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding++, *buffer);
        gl_.BindBufferBase(GL_UNIFORM_BUFFER, binding, *numbers_);
        gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, *targets_->drawn);
        gl_.ViewportIndexedf(0, band.corner.x, band.corner.y, band.size.x, band.size.y);
    }

    LinkedCalls link(const DrawProgram& program) {
        LinkedCalls all{draw_calls(*request_, program)};
        for (const DrawProgram& each : all.programs)
            all.linked.push_back(programs_.linked(request_->sources,
                                                  {each.vertex_shader, each.fragment_shader}, each.defines));
        return all;
    }

    void set_state(const DrawProgram& program) const {
        const DrawState& state = program.state;
        for (const auto& [feature, is_on] : {std::pair(GL_CULL_FACE, state.cull_back),
                                             {GL_DEPTH_TEST, state.depth_test},
                                             {GL_BLEND, state.blend},
                                             {GL_SAMPLE_ALPHA_TO_COVERAGE, state.alpha_to_coverage}})
            (is_on ? gl_.Enable : gl_.Disable)(feature);
        gl_.DepthFunc(state.tests_equal() ? GL_EQUAL : state.prepass ? GL_LEQUAL : GL_LESS);
        allow_writes(program.writes_color, state.writes_depth());
    }

    void draw_mesh(const LinkedCalls& all) const {
        const DrawCall* last = nullptr;
        for (const DrawCall& call : all.calls) {
            const DrawProgram& program = all.programs[call.program];
            if (last == nullptr || last->program != call.program) {
                set_state(program);
                gl_.UseProgram(*all.linked[call.program]);
            }
            if (materials_ != nullptr && (last == nullptr || last->texture != call.texture))
                materials_->bind(gl_, call.texture);
            // Only a trace reads it, and the update would slow a timed draw.
            if (program.purpose == DrawPurpose::trace || program.purpose == DrawPurpose::vertex_trace)
                gl_.NamedBufferSubData(*constants_, sizeof(SceneConstants), sizeof call.first_triangle,
                                       &call.first_triangle);
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
            const auto* offset = reinterpret_cast<const void*>(call.first_triangle * sizeof(Triangle));
            gl_.DrawElements(GL_TRIANGLES, static_cast<GLsizei>(3 * call.triangles), GL_UNSIGNED_INT, offset);
            last = &call;
        }
    }

    void allow_writes(GLboolean color, GLboolean depth) const {
        gl_.ColorMask(color, color, color, color);
        gl_.DepthMask(depth);
    }

    void draw_frame(const LinkedCalls& calls, const Area& area,
                    const std::vector<std::pair<GLenum, Object>>& queries = {}) {
        const Extent size = request_->size;
        allow_writes(GL_TRUE, GL_TRUE);
        gl_.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        gl_.Enable(GL_SCISSOR_TEST);
        gl_.Scissor(area.corner.x, area.corner.y, area.size.width, area.size.height);
        draw_mesh(prepass_);
        for (const auto& [kind, object] : queries) gl_.BeginQuery(kind, *object);
        draw_mesh(calls);
        for (const auto& [kind, object] : queries) gl_.EndQuery(kind);
        gl_.Disable(GL_SCISSOR_TEST);
        if (targets_->resolved != targets_->drawn)
            gl_.BlitNamedFramebuffer(*targets_->drawn, *targets_->resolved, 0, 0, size.width, size.height, 0,
                                     0, size.width, size.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }

    template <class Element>
    void read(const Object& buffer, std::span<Element> elements) const {
        gl_.MemoryBarrier(GL_ALL_BARRIER_BITS);
        gl_.GetNamedBufferSubData(*buffer, 0, static_cast<GLsizeiptr>(elements.size_bytes()),
                                  elements.data());
        gl_.check("tracing");
    }

    Object query() const { return gl::Context::create(gl_.GenQueries, gl_.DeleteQueries); }

    uint64_t result_of(const Object& query) const {
        GLuint64 value = 0;
        gl_.GetQueryObjectui64v(*query, GL_QUERY_RESULT, &value);
        gl_.check("reading a query");
        return value;
    }

    gl::Context gl_;
    gl::Programs programs_{gl_};
    Abilities abilities_;
    LruCache<uint64_t, MeshObjects> meshes_{2};
    LruCache<uint64_t, gl::MaterialObjects> all_materials_{2};
    LruCache<std::pair<Extent, int>, Targets> all_targets_{1};
    Object counters_ = gl_.buffer(sizeof(TraceCounters));
    Object records_ = gl_.buffer(0);
    uint64_t record_bytes_ = 0;
    // State of the current request.
    const DrawRequest* request_ = nullptr;
    const Targets* targets_ = nullptr;
    const gl::MaterialObjects* materials_ = nullptr;  // null for a plain mesh
    LinkedCalls prepass_;
    Object constants_;
    Object numbers_;
    Object scratch_;  // see scratch_bytes()
};

}  // namespace

std::unique_ptr<DrawRunner> open_opengl() {
    return std::make_unique<OpenGlDraws>();
}

}  // namespace wg
