// Exceeds each limit in docs/performance.md. Memory is restricted, so the input must be refused early.
#include "core/files.h"
#include "core/text.h"
#include "platform/system.h"
#include "requests/wire/compression.h"
#include "support/support.h"

namespace wg {
namespace {

Ran run_capped(std::vector<std::string> words, int megabytes = 1000) {
    words.insert(words.begin(), {warpglass_program().string(), "measure"});
    words.insert(words.end(), {"--graphics", "model", "--compute", "none"});
    return run_with_memory(megabytes, words);
}

std::string repeated(std::string_view part, size_t times) {
    std::string text;
    while (times-- > 0) text += part;
    return text;
}

TEST(Limits, EachIsRefusedByName) {
    const Scratch scratch;
    const auto hollow = [&](const std::string& name, uintmax_t megabytes) {
        std::filesystem::resize_file(scratch.write(name, ""), megabytes * 1'000'000);
        return scratch.path(name);
    };
    const auto recording = [&](const std::string& name, const Bytes& frame) {
        return scratch.write(name, "Warpglass recording 1\n" + std::string(frame.begin(), frame.end()));
    };
    // The header of a Zstandard frame that claims to hold 3.75 GiB.
    const Bytes boast{0x28, 0xB5, 0x2F, 0xFD, 0xA0, 0, 0, 0, 0xF0, 1, 0, 0};
    std::string chain = R"({"nodes": [)";
    for (int node = 1; node < 50'000; ++node) chain += fmt::format(R"({{"children": [{}]}},)", node);
    const std::string hundred = repeated("1,", 99) + "1";
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"quads", "--sweep", "yaw=" + hundred, "--sweep", "pitch=" + hundred, "--sweep", "zoom=" + hundred,
          "--sweep", "detail=" + hundred},
         "over 100,000 measurements"},
        {{"quads", "--set", "size=8193x1"}, "8192"},
        {{"quads", "--set", "detail=211"}, "210"},
        {{"quads", "--set", "scene=grid", "--set", "triangle_size=1", "--set", "size=8192x8192"},
         "the most is 8,000,000"},
        {{hollow("a.obj", 2001)}, "over 2,000 MB"},
        {{hollow("a.wgr", 1001)}, "over 1,000 MB"},
        {{hollow("a.png", 501)}, "over 500 MB"},
        {{hollow("a.tour", 17)}, "over 16 MB"},
        {{hollow("a.glsl", 3)}, "over 2 MB"},
        {{recording("b.wgr", boast)}, "unpacks to over 2,000 MB"},
        {{recording("c.wgr", compress(repeated("\x81", 1'000'000)))}, "nested too deeply"},
        {{scratch.write("a.gltf", repeated("[", 1'000'000))}, "nested more than 256 deep"},
        {{scratch.write("b.gltf", chain + "{}]}")}, "nested more than 256 deep"},
        {{"banks", "--set", "pattern=custom", "--set", "index=" + repeated("(", 30'000)}, "index"}};
    for (const auto& [words, cause] : cases) {
        const Ran ran = run_capped(words);
        EXPECT_EQ(ran.status, 2) << words.front();
        EXPECT_THAT(ran.err, HasSubstr(cause));
    }
}

TEST(Limits, AnAnimationHasAtMostAThousandFrames) {
    const Scratch scratch;
    const Ran ran = run_warpglass(
        {"shot", "banks", "--sweep", "padding=" + repeated("1,", 1000) + "1", "-o", scratch.path("a.png")});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr("at most 1,000 frames"));
}

TEST(Limits, ASmallFileWithTooManyCopiesIsRefusedBeforeTheyAreMade) {
    constexpr int triangles = 10'000;
    const Scratch scratch;
    scratch.write("a.bin", std::string(size_t{triangles} * 36, 0));
    std::vector<std::string> nodes;
    nodes.reserve(6000);
    for (int node = 0; node < 6000; ++node) nodes.push_back(std::to_string(node));
    const Ran ran = run_capped({scratch.write(
        "a.gltf",
        fmt::format(
            R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"uri": "a.bin", "byteLength": {0}}}],
            "bufferViews": [{{"buffer": 0, "byteLength": {0}}}],
            "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {1}}}],
            "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
            "nodes": [{2} {{}}], "scenes": [{{"nodes": [{3}]}}], "scene": 0}})",
            triangles * 36, triangles * 3, repeated(R"({"mesh": 0},)", nodes.size()), join(nodes, ",")))});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr("60,000,000 triangles, and Warpglass draws at most 50,000,000"));
}

TEST(Limits, WithinThemTooLittleMemoryIsSaidPlainly) {
    if (is_under_wine()) GTEST_SKIP() << "Wine does not enforce a limit on memory.";
    const Ran ran = run_capped({"quads", "--set", "size=8192x8192", "--set", "scene=screen"}, 500);
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.err, HasSubstr("Out of memory"));
}

}  // namespace
}  // namespace wg
