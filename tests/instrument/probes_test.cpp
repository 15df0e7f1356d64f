#include <shaderc/shaderc.hpp>
#include <spirv-tools/libspirv.hpp>

#include "core/text.h"
#include "instrument/spirv/spirv_module.h"
#include "requests/shipped_sources.h"
#include "support/support.h"

namespace wg {
namespace {

Spirv compiled(const std::string& file, const std::string& text) {
    shaderc::CompileOptions options;
    options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
    options.SetGenerateDebugInfo();
    if (file.ends_with(".hlsl")) options.SetSourceLanguage(shaderc_source_language_hlsl);
    const auto result = shaderc::Compiler().CompileGlslToSpv(
        text, file.ends_with(".comp") ? shaderc_compute_shader : shaderc_fragment_shader, file.c_str(),
        options);
    if (result.GetNumErrors() > 0) throw CompileError("{}", result.GetErrorMessage());
    return {result.begin(), result.end()};
}

// Every step validates its result, and throws if Vulkan would not accept it.
spirv::Module probed_module(const UserFiles& files, const std::string& text) {
    const Spirv plain = compiled(files[0], text);
    const Sources sources = load_sources({"probes_main.glsl"});
    const Spirv probes =
        compiled(files[0].ends_with(".comp") ? "probes.comp" : "probes.frag",
                 fmt::format("#version 460\n#define PROBES {}\n{}", map_of(plain, files).blocks,
                             replaced(sources.at("probes_main.glsl"), "#include \"toy_probes.glsl\"",
                                      sources.at("toy_probes.glsl"))));
    return spirv::Module(with_probes(linked_with(with_zeroed_variables(plain), probes), files));
}

// Returns the line that each call of a guard reports. Each must decide a branch out of the loop just entered.
std::vector<uint32_t> guarded_lines(const spirv::Module& module, const char* guard) {
    std::vector<uint32_t> lines;
    for (const spirv::Function& function : module.functions) {
        for (size_t i = 1; i < function.blocks.size(); ++i) {
            const spirv::Code& code = function.blocks[i].code;
            if (code[0].op != spv::Op::OpFunctionCall || code[0].operands[2] != module.function_named(guard))
                continue;
            const spirv::Block& header = function.blocks[i - 1];
            EXPECT_THAT(header.code.back().operands, ElementsAre(function.blocks[i].label));
            EXPECT_THAT(code[1].operands,
                        ElementsAre(code[0].result, header.loop()->operands[0], testing::_));
            lines.push_back(module.declaration(code[0].operands[3]).operands[2]);
        }
    }
    return lines;
}

TEST(Probes, HlslIsGuardedAlthoughItsCompilerInlinesAndKeepsValuesOutOfVariables) {
    const std::string text = R"(float settle(float x) {
        for (int i = 0; i < x; ++i) { if (x > 7) return 3; x += sin(x); }
        return x;
    }
    float4 main(float4 p : SV_Position) : SV_Target {
        float a = settle(p.x), b;
        while (true) { if (a < 0) { a += 2; continue; } b = cos(a); if (b > 0) break; a -= 1; }
        if (a > 2) discard;
        do { a *= 0.5; } while (a > 0.1);
        return a + b + settle(p.y);
    })";
    EXPECT_THAT(guarded_lines(probed_module({"a.hlsl"}, text), "wg_guard"), ElementsAre(2, 7, 9, 2));
    const ShaderMap map = map_of(compiled("a.hlsl", text), {"a.hlsl"});
    EXPECT_FALSE(map.lines.contains(6)) << "the call, whose inlining adds a switch";
    EXPECT_EQ(map.lines.at(8).kind, ShaderLine::Kind::branch);
    EXPECT_EQ(map.lines.at(9).kind, ShaderLine::Kind::loop);
}

TEST(Probes, AGroupLeavesALoopWithABarrierTogether) {
    const spirv::Module module = probed_module({"a.comp"}, R"(#version 460
        layout(local_size_x = 16, local_size_y = 2) in;
        shared uint sums[32];
        void meet() { barrier(); }
        void main() {
            for (uint step = 16; step > 0; step /= 2) {
                for (uint i = 0; i < gl_GlobalInvocationID.x; ++i) sums[gl_LocalInvocationIndex] += i;
                meet();
            }
            while (sums[0] > 9) sums[0] /= 2;
            barrier();
        })");
    EXPECT_THAT(guarded_lines(module, "wg_guard_group"), ElementsAre(6));
    EXPECT_THAT(guarded_lines(module, "wg_guard"), ElementsAre(7, 10));
    std::string listing;
    spvtools::SpirvTools(SPV_ENV_VULKAN_1_3).Disassemble(module.assembled(), &listing);
    EXPECT_THAT(listing, AllOf(HasSubstr("LocalSize 16 2 1"), Not(HasSubstr("LocalSize 1 1 1"))));
}

TEST(Probes, EachFileHasItsOwnLinesAndNoNameEscapesTheGuard) {
    const UserFiles files{"a.frag", "Common.glsl"};
    const std::string text = R"(#version 460
        #extension GL_GOOGLE_cpp_style_line_directive : require
        #line 1 "Common.glsl"
        float wg_halved(float x) {
            while (x > 1.0) x *= 0.5;
            return x;
        }
        #line 1 "a.frag"
        layout(location = 0) out vec4 color; void main() {
            if (gl_FragCoord.x > 3.0) color = vec4(wg_halved(gl_FragCoord.y));
        })";
    const ShaderMap map = map_of(compiled(files[0], text), files);
    EXPECT_EQ(map.lines.at(2).kind, ShaderLine::Kind::branch);
    EXPECT_EQ(map.lines.at(lines_per_file + 2).kind, ShaderLine::Kind::loop);
    EXPECT_THAT(guarded_lines(probed_module(files, text), "wg_guard"), ElementsAre(lines_per_file + 2));
}

constexpr uint32_t mixing_rounds = 50;
constexpr int mixing_calls = 32;

// Its branch is in line 2. The calls share an expression with an array's element, a texture and a condition.
std::string many_calls() {
    std::string text =
        "uint mixed(uint v, const int x, int below, inout uint taken, sampler2D unused) {\n"
        "if (x % 4 < below) taken += v;\n";
    for (uint32_t round = 0; round < mixing_rounds; ++round)
        text += fmt::format("v = (v ^ v >> 7) * {}u;\n", 2 * round + 3);
    text += R"(return v; }
        void mainImage(out vec4 c, vec2 p) {
            int x = int(p.x); uint y = uint(p.y), v = y + 1u, taken = 0u, sums[2] = uint[](0u, 0u);
            bool is_first = x < 1 && int(p.y) < 1;)";
    for (int call = 0; call < mixing_calls; call += 2)
        text +=
            "v = mixed(v, x, 1, taken, iChannel0) + 3u * mixed(y, x, 2, taken, iChannel0); sums[x & 1] += "
            "v;\n";
    return text + R"(
            float size = float(textureSize(iChannel0, int(mixed(v, x, 0, taken, iChannel0) & 0u)).x);
            c = vec4(uvec3(taken, sums[x & 1], is_first && size > 0.0 ? 0u : v) >> 24, 255) / 255.0;
        })";
}

Color color_of_many_calls(int x, uint32_t y) {
    uint32_t taken = 0;
    const auto mixed = [&](uint32_t v, int below) {
        taken += x % 4 < below ? v : 0;
        for (uint32_t round = 0; round < mixing_rounds; ++round) v = (v ^ v >> 7) * (2 * round + 3);
        return v;
    };
    uint32_t v = y + 1;
    uint32_t sum = 0;
    for (int call = 0; call < mixing_calls; call += 2) sum += v = mixed(v, 1) + 3 * mixed(y, 2);
    return {static_cast<uint8_t>(taken >> 24), static_cast<uint8_t>(sum >> 24),
            static_cast<uint8_t>(v >> 24)};
}

TEST(Probes, CallsInALoopGiveTheSameCountsAndPicture) {
    const Scratch scratch;
    const View view =
        main_view("shader", "vulkan",
                  {{"source", scratch.write("a.glsl", many_calls())}, {"size", "64x32"}, {"line", "2"}});
    ASSERT_EQ(view.problem, "");
    // Whatever its shape, a warp of 8 lanes or more has equally many pixels for each value of x % 4. Half of
    // the calls take the branch in a quarter of the lanes, and the others in half.
    EXPECT_DOUBLE_EQ(metric(view, "line_efficiency"), (0.25 + 0.5) / 2);
    EXPECT_EQ(metric(view, "changed_pixels"), 0);
    const Image& image = *first_block<Picture>(view.body).image;
    for (int x = 1; x < 9; ++x) EXPECT_EQ((image[{x, 31 - x}]), color_of_many_calls(x, x)) << x;
}

TEST(Probes, ADriverGetsOneCopyOfAFunctionThatABlockCallsManyTimes) {
    const auto shader = [](const std::string& body) {
        return compiled("a.frag", "#version 460\nlayout(binding = 0) uniform sampler2D iChannel0;\n" + body +
                                      "\nvoid main() { vec4 c; mainImage(c, gl_FragCoord.xy); }");
    };
    const spirv::Module looped(with_calls_in_loops(shader(many_calls())).value());
    const auto sizes = spirv::inlined_sizes(looped);
    EXPECT_LT(sizes.at(looped.function_named("mainImage")), 2 * sizes.at(looped.function_named("mixed")));
    EXPECT_FALSE(with_calls_in_loops(shader(
        "float f(float x) { return sin(x); } void mainImage(out vec4 c, vec2 p) { c.r = f(f(p.x)); }")));
}

}  // namespace
}  // namespace wg
