#include "scene/import/import.h"

#include <assimp/DefaultLogger.hpp>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <numbers>
#include <numeric>
#include <stop_token>

#include "core/abandonable.h"
#include "core/files.h"
#include "core/task.h"
#include "core/text.h"
#include "support/model_files.h"
#include "support/patterns.h"
#include "support/support.h"
#include "support/waiting.h"

namespace wg {
namespace {

constexpr std::string_view clean_obj = "v 0 0 0\nv 4.5 0 0\nv 0 3 0\nv 0 0 2\nf 1 2 3\nf 1 2 4\n";
const std::vector<float> clean_corners{0, 0, 0, 4.5, 0, 0, 0, 3, 0, 0, 0, 0, 4.5, 0, 0, 0, 0, 2};

std::string replaced(std::string_view text, char letter, std::string_view with) {
    return join(split(text, letter), with);
}

// `clean_obj`, as assimp exports it.
std::string exported(const std::string& name) {
    return test_file("models/" + name);
}

TEST(Import, EveryFormatGivesTheSameTriangles) {
    for (const char* name : {"pair.obj", "pair.gltf", "pair.glb", "pair.ply", "pair_binary.ply", "pair.stl",
                             "pair_binary.stl", "pair.fbx", "pair_binary.fbx"})
        EXPECT_EQ(corners_of(exported(name)), clean_corners) << name;
    const Scratch scratch;
    EXPECT_EQ(corners_of(scratch.write("模型 1.STL", read_file(exported("pair_binary.stl"), "model"))),
              clean_corners);
}

TEST(Import, AFileCutShortIsRefusedInEveryFormat) {
    const Scratch scratch;
    scratch.write("pair.bin", read_file(exported("pair.bin"), "buffer"));
    for (const std::string name : {"pair.gltf", "pair.glb", "pair.ply", "pair_binary.ply", "pair.stl",
                                   "pair_binary.stl", "pair_binary.fbx"}) {
        const std::string whole = read_file(exported(name), "model");
        const std::string cut = scratch.write(
            name, whole.substr(0, whole.size() * (name.ends_with(".fbx") ? 50 : 92) / 100 - 12));
        EXPECT_THAT(error_of([&] { import_model(cut); }), HasSubstr(cut));
    }
}

TEST(Import, AnObjAsPeopleSaveItGivesTheCleanResult) {
    const Scratch scratch;
    std::string utf16 = "\xFF\xFE";
    for (const char letter : clean_obj) utf16.append({letter, '\0'});
    const std::vector<std::string> variants{"\xEF\xBB\xBF" + std::string(clean_obj),
                                            utf16,
                                            replaced(clean_obj, '\n', "\r\n"),
                                            replaced(clean_obj, '\n', "\r"),
                                            replaced(clean_obj, '\n', "  # note\n\n  "),
                                            replaced(clean_obj, ' ', "\t"),
                                            replaced(clean_obj, ' ', "\xC2\xA0"),
                                            replaced(clean_obj, '.', ","),
                                            replaced(clean_obj, 'f', "f \\\n"),
                                            std::string(trim(clean_obj)),
                                            "mtllib missing.mtl\n" + std::string(clean_obj)};
    for (const std::string& variant : variants)
        EXPECT_EQ(corners_of(scratch.write("modèle 1.obj", variant)), clean_corners) << variant;
}

TEST(Import, MaterialsDoNotChangeTheOrder) {
    const Scratch scratch;
    const auto corners = corners_of(scratch.write("a.obj",
                                                  "v 1 0 0\nv 2 0 0\nv 3 0 0\nv 0 1 0\nv 0 0 1\nusemtl a\nf "
                                                  "1 4 5\nusemtl b\nf 2 4 5\nusemtl a\nf 3 4 5\n"));
    EXPECT_THAT((std::array{corners.at(0), corners.at(9), corners.at(18)}), ElementsAre(1, 2, 3));
}

TEST(Import, ErrorsNameTheFileAndTheCause) {
    const Scratch scratch;
    const std::vector<std::array<std::string, 3>> cases{
        {"a.obj", "", "is empty"},
        {"a.obj", "<html>Not found</html>", "no vertices"},
        {"a.obj", "v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n", "not a finite number"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2\n", "no triangles"},
        {"a.glb", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
        {"a.gltf", R"({"asset": )", "JSON is broken"},
    };
    for (const auto& [name, contents, cause] : cases) {
        const std::string file = scratch.write(name, contents);
        EXPECT_THAT(error_of([&] { import_model(file); }), AllOf(HasSubstr(file), HasSubstr(cause)));
    }
    EXPECT_THAT(error_of([&] { import_model(scratch.path("gone.obj")); }), HasSubstr("No such file"));
}

TEST(Import, ObjQuadsNegativeIndicesAndLinesGiveTheirTriangles) {
    const Scratch scratch;
    EXPECT_EQ(
        corners_of(scratch.write(
            "三角 形.OBJ",
            "v 0 0 0\nv 4.5 0 0\nv 0 3 0\nf -3 -2 -1\nl 1 2\nv 0 0 2\np 1\nvt 0 0\nf -4/1 -3/1 -1/1\n")),
        clean_corners);
    // A square of 16 by 16 pixels, and a line that would change the count if it were drawn.
    const View view = main_view(
        "quads", "model",
        {{"camera", "pixels"},
         {"size", "32x32"},
         {"scene",
          scratch.write("a.obj",
                        "v 0 0 .5\nv 16 0 .5\nv 16 16 .5\nv 0 16 .5\nv 30 30 .5\nf 1 2 3 4\nl 3 5\n")}});
    EXPECT_EQ(metric(view, "triangles"), 2);
    EXPECT_EQ(metric(view, "fragments"), 256);
}

TEST(Import, HugeAndTinyCoordinatesGiveTheOrdinaryPicture) {
    const Scratch scratch;
    const auto picture_at = [&](int exponent) {
        const double unit = std::ldexp(1.0, exponent);
        const std::string obj =
            fmt::format("v 0 0 0\nv {0} 0 0\nv 0 {0} 0\nv 0 0 {0}\nf 1 2 3\nf 1 4 2\nf 1 3 4\n",
                        fmt::format("{:.12e}", unit));
        return *first_block<Picture>(
                    main_view("quads", "model",
                              {{"scene", scratch.write(fmt::format("{}.obj", exponent), obj)}})
                        .body)
                    .image;
    };
    const Image ordinary = picture_at(0);
    for (const int exponent : {-100, -30, 30, 100}) {
        const Image image = picture_at(exponent);
        EXPECT_LT(std::inner_product(image.values.begin(), image.values.end(), ordinary.values.begin(), 0,
                                     std::plus(), std::not_equal_to()),
                  20)
            << exponent;
    }
}

TEST(Import, NanAndDegenerateTrianglesAreCountedAndReported) {
    const Scratch scratch;
    const std::string file = scratch.write(
        "a.obj",
        std::string(clean_obj) + "v NaN 0 0\nv 1 -1.#INF 0\nv 9 0 0\nf 1 2 5\nf 1 2 3 6\nf 1 1 2\nf 1 2 7\n");
    for (const char* lesson : {"ids", "quads", "earlyz", "divergence", "pipeline"}) {
        const View view = main_view(lesson, "model", {{"scene", file}});
        EXPECT_EQ(metric(view, "nan_triangles"), 3);
        EXPECT_EQ(metric(view, "degenerate_triangles"), 2);
        EXPECT_THAT(words_of(view), HasSubstr("3 triangles with a NaN or infinite corner, left out"));
    }
    EXPECT_EQ(import_model(file).mesh->triangles.size(), 4U);
}

TEST(Import, OnlyAnObjsGeometryIsContinuedByABackslash) {
    const Scratch scratch;
    // The third is a Shift-JIS character whose second byte is a backslash.
    for (const char* line :
         {"  # from C:\\models\\\n", "mtllib C:\\models\\\n", "g \x95\\\n", "g one \\\n two\n"}) {
        const std::string file = scratch.write("a.obj", replaced(clean_obj, 'f', line + std::string("f")));
        EXPECT_EQ(corners_of(file), clean_corners) << line;
        EXPECT_THAT(import_model(file).notes, Not(Contains(HasSubstr("Left out")))) << line;
    }
    EXPECT_EQ(corners_of(scratch.write("a.obj", replaced(clean_obj, '\n', " # C:\\\n"))), clean_corners);
}

TEST(Import, AnObjsVerticesMayHaveColours) {
    const Scratch scratch;
    for (const char* more : {"1", "1 0 0", "1 0 0 1"}) {
        const std::string obj =
            fmt::format("v 0 0 0 {0}\nv +4.5 0 0 {0}\nv 0 3 0 {0}\nv 0 0 2 {0}\nf 1 2 3\nf 1 2 4\n", more);
        EXPECT_EQ(corners_of(scratch.write("a.obj", obj)), clean_corners) << more;
    }
}

// The data rows begin at line 10 of the file.
std::string ply_with(std::string_view rows, int faces = 2, const char* format = "ascii") {
    return fmt::format(
        "ply\nformat {} 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
        "element face {}\nproperty list uchar int vertex_indices\nend_header\n{}",
        format, faces, rows);
}

const std::string ply_vertices = "0 0 0\n4.5 0 0\n0 3 0\n0 0 2\n";
const std::string ply_rows = ply_vertices + "3 0 1 2\n3 0 1 3\n";

std::string binary_ply_rows(bool big_endian) {
    const auto ordered = [&](std::string bytes) {
        for (auto at = bytes.begin(); big_endian && at != bytes.end(); at += 4) std::reverse(at, at + 4);
        return bytes;
    };
    return ordered(bytes_of<float>({0, 0, 0, 4.5, 0, 0, 0, 3, 0, 0, 0, 2})) + "\3" +
           ordered(bytes_of<int32_t>({0, 1, 2})) + "\3" + ordered(bytes_of<int32_t>({0, 1, 3}));
}

TEST(Import, APlyAsPeopleSaveItGivesTheCleanResult) {
    const Scratch scratch;
    std::string upper = ply_with(ply_rows);
    for (char& letter : upper) letter = static_cast<char>(std::toupper(letter));
    for (const std::string& variant :
         {upper, "\xEF\xBB\xBF" + replaced(ply_with(ply_rows), '\n', "\r\n\r\n"),
          ply_with(binary_ply_rows(true), 2, "binary_big_endian"),
          ply_with(binary_ply_rows(false) + "\n", 2, "binary_little_endian"),
          wg::replaced(ply_with(ply_vertices + "7 0 1 2 -1 0 1 3\n", 1), "face", "tristrips")})
        EXPECT_EQ(corners_of(scratch.write("a.ply", variant)), clean_corners) << variant;
}

const std::string stl_facets =
    "facet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 4.5 0 0\nvertex 0 3 0\nendloop\nendfacet\n"
    "facet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 4.5 0 0\nvertex 0 0 2\nendloop\nendfacet\n";

TEST(Import, AnStlsNameMayHoldAnyWordAndItsZeroNormalsAreComputed) {
    const Scratch scratch;
    const std::string file =
        scratch.write("a.stl", "solid my facet vertex\n" + stl_facets + "endsolid my facet vertex");
    EXPECT_EQ(corners_of(file), clean_corners);
    const ImportedModel model = import_model(file);
    EXPECT_EQ(model.mesh->vertices.back().normal, glm::vec3(0, -1, 0));
    EXPECT_THAT(model.notes, IsEmpty());
    EXPECT_THAT(import_model(scratch.write("a.stl", "solid\n" + stl_facets)).notes,
                ElementsAre(HasSubstr("cut short")));
}

TEST(Import, ALineThatWouldBeMisreadIsRefusedByItsNumber) {
    const Scratch scratch;
    const std::vector<std::array<std::string, 3>> cases{
        {"a.obj", "v 0 0 0\r\n\r\nv 1 O 0\r\n", ":3: 'O' is not a number"},
        {"a.obj", "v 0 0 0\nv 1 0\n", ":2: 'v' needs 3 numbers, and has 2"},
        {"a.obj", "v 0 \\\n0 0\nv 0 2.25 0 0.5 0.5\n", ":3: this vertex has 5 numbers"},
        {"a.obj", "v 0 0 0\nv1 0 0\n", ":2: 'v1' needs a space"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", ":4: this face refers to vertex '9'"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nf 1 2 -3\n", ":3: this face refers to vertex '-3'"},
        {"a.obj", "v 0 0 0\nf 1 1\n", ":2: this face has fewer than three corners"},
        {"a.ply", ply_with("0 0 0\n4.5 0\n0 3 0\n0 0 2\n3 0 1 2\n3 0 1 3\n"),
         ":11: this row of 'vertex' has too few"},
        {"a.ply", ply_with(ply_vertices + "0 1 2\n3 0 1 3\n"), ":14: this row of 'face' has 3 numbers"},
        {"a.ply", ply_with(ply_vertices + "3 0 1 4\n3 0 1 3\n"), ":14: a face refers to vertex 4"},
        {"a.ply", ply_with(ply_rows, 1), ":15: more rows follow"},
        {"a.ply", ply_with(ply_rows, 2'000'000'000), ":15: the file is cut short"},
        {"a.ply", ply_with(ply_rows, -1), ":7: an element needs a name and a count"},
        {"a.stl", "solid\nfacet normal 0 0 1\nvertex 0 0 0\nvertex 1 0 0\nendfacet\n",
         ":5: the facet that ends here"},
        {"a.stl", "solid\nfacet normal 0 0 1\nvertx 0 0 0\nendfacet\n", ":3: 'vertx' does not belong"},
        {"a.gltf", "{\n\"asset\": {},\n\"nodes\": [,]\n}", ":3: the JSON is broken"},
    };
    for (const auto& [name, contents, message] : cases) {
        const std::string file = scratch.write(name, contents);
        EXPECT_THAT(error_of([&] { import_model(file); }), testing::StartsWith(file + message));
    }
    EXPECT_THAT(error_of([&] { import_model(scratch.write("a.obj", "v 1 \x1B[2J 3\n")); }),
                AllOf(HasSubstr("not a number"), Not(HasSubstr("\x1B"))));
}

TEST(Import, ABinaryFileWhoseCountIsTooLowIsRefused) {
    const Scratch scratch;
    const std::string ply =
        scratch.write("a.ply", ply_with(binary_ply_rows(false), 1, "binary_little_endian"));
    EXPECT_THAT(error_of([&] { import_model(ply); }), HasSubstr("more rows follow"));
    std::string stl = read_file(exported("pair_binary.stl"), "model");
    stl[80] = 1;
    EXPECT_THAT(error_of([&] { import_model(scratch.write("a.stl", stl)); }),
                HasSubstr("promises 1 triangle, but 2 follow"));
}

TEST(Import, AnFbxThatIsNestedTooDeeplyIsRefused) {
    const Scratch scratch;
    constexpr uint32_t depth = 100'000;
    std::string text;
    std::string binary = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + bytes_of<uint32_t>({7400});
    for (uint32_t level = 0; level < depth; ++level) {
        text += "A: {\n";
        binary += bytes_of<uint32_t>({27 + 27 * depth - 13 * level, 0, 0}) + "\1A";
    }
    binary.resize(27 + 27 * depth);
    for (const std::string& contents : {text, binary})
        EXPECT_THAT(error_of([&] { import_model(scratch.write("a.fbx", contents)); }),
                    HasSubstr("nested more than 256"));
}

TEST(Import, AnFbxNodeThatIsItsOwnChildIsRefused) {
    const Scratch scratch;
    const std::string text =
        "Objects: {\nModel: 7, \"Model::a\", \"Null\" {\n}\n}\n"
        "Connections: {\nC: \"OO\",7,0\nC: \"OO\",7,7\n}\n";
    std::string binary = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + bytes_of<uint32_t>({7400});
    const auto add_block = [&](const std::string& name, uint32_t count, const std::string& properties) {
        const auto size = static_cast<uint32_t>(properties.size());
        binary += bytes_of<uint32_t>(
                      {static_cast<uint32_t>(binary.size() + 13 + name.size() + size), count, size}) +
                  static_cast<char>(name.size()) + name + properties;
    };
    const auto id = [](int64_t number) { return "L" + bytes_of<int64_t>({number}); };
    add_block("Model", 1, id(7));
    for (const int parent : {0, 7})
        add_block("C", 3, "S" + bytes_of<uint32_t>({2}) + "OO" + id(7) + id(parent));
    for (const std::string& contents : {text, binary})
        EXPECT_THAT(error_of([&] { import_model(scratch.write("a.fbx", contents)); }),
                    HasSubstr("do not form a tree"));
}

TEST(Import, WhatIsLeftOutIsSaidOnce) {
    const Scratch scratch;
    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    const auto notes_of = [&](const std::string& name, const std::string& obj) {
        return main_view("quads", "model", {{"scene", scratch.write(name, obj)}}).notes;
    };
    EXPECT_THAT(notes_of("a.obj", triangle), Not(Contains(HasPattern("Left out|normals"))));
    EXPECT_THAT(
        notes_of("b.obj", triangle + "l 1 2 3\np 1\nsurf 0 1\nsurf 0 1\nface 1 2 3\n"),
        Contains("Left out of this scene: 2 line segments; 1 point; 1 line of unknown meaning, starting at "
                 "line 9; its free-form curves and surfaces."));
}

TEST(Import, AConcavePolygonIsCoveredExactlyFromWhicheverCornerItStarts) {
    const Scratch scratch;
    // A square of 5 by 5 with a notch of 3 by 4.
    const std::string outline =
        "v 0 0 0\nv 5 0 0\nv 5 5 0\nv 4 5 0\nv 4 1 0\nv 1 1 0\nv 1 5 0\nv 0 5 0\nv 0 2 0\nf";
    for (const int direction : {1, -1}) {
        for (int start = 9; start < 18; ++start) {
            std::string obj = outline;
            for (int i = 0; i < 9; ++i) obj += fmt::format(" {}", 1 + (start + direction * i) % 9);
            const std::vector<float> c = corners_of(scratch.write("a.obj", obj));
            ASSERT_EQ(c.size(), 7U * 9);
            double area = 0;
            for (size_t i = 0; i < c.size(); i += 9) {
                const double twice =
                    (c[i + 3] - c[i]) * (c[i + 7] - c[i + 1]) - (c[i + 4] - c[i + 1]) * (c[i + 6] - c[i]);
                EXPECT_GE(twice * direction, 0) << obj;
                area += std::abs(twice) / 2;
            }
            EXPECT_EQ(area, 13) << obj;
        }
    }
}

std::string torus_obj(const glm::dvec3& centre, int sides) {
    std::string obj;
    for (int i = 0; i < sides * sides; ++i) {
        const int ring = i / sides;
        const double around = 2 * std::numbers::pi * ring / sides;
        const double across = 2 * std::numbers::pi * (i % sides) / sides;
        const double radius = 1 + 0.4 * std::cos(across);
        obj += fmt::format("v {:.6f} {:.6f} {:.6f}\n", centre.x + radius * std::cos(around),
                           centre.y + 0.4 * std::sin(across), centre.z + radius * std::sin(around));
    }
    const auto number = [&](int ring, int side) { return 1 + ring % sides * sides + side % sides; };
    for (int i = 0; i < sides * sides; ++i) {
        const int ring = i / sides;
        obj += fmt::format("f {} {} {} {}\n", number(ring, i), number(ring, i + 1), number(ring + 1, i + 1),
                           number(ring + 1, i));
    }
    return obj;
}

TEST(Import, AModelFarFromTheOriginGivesTheFragmentsThatItDoesThere) {
    const Scratch scratch;
    const auto fragments = [&](const std::string& name, const glm::dvec3& centre) {
        const View view =
            main_view("quads", "model", {{"scene", scratch.write(name, torus_obj(centre, 24))}});
        EXPECT_THAT(view.notes, Not(Contains(HasSubstr("no area"))));
        return metric(view, "fragments");
    };
    EXPECT_EQ(fragments("far.obj", {500'000, 100, 5'400'000}), fragments("near.obj", {0, 0, 0}));
}

TEST(Import, UnderThePixelCameraASmallModelStaysWhereItIs) {
    const Scratch scratch;
    const std::string file =
        scratch.write("a.obj", "v 62 61 .5\nv 66 61 .5\nv 66 63 .5\nv 62 63 .5\nf 1 2 3 4\n");
    // Half of it is beyond the image's right side.
    EXPECT_EQ(metric(main_view("quads", "model", {{"scene", file}, {"camera", "pixels"}, {"size", "64x64"}}),
                     "fragments"),
              4);
}

TEST(Import, ItReportsItsProgressAndStopsAtOnceWhenCancelled) {
    const Scratch scratch;
    const std::string file = scratch.write("a.obj", torus_obj({0, 0, 0}, 100));
    for (const char* stage :
         {"Reading a.obj", "Computing the normals of a.obj", "Joining the vertices of a.obj"}) {
        std::stop_source stop;
        const TaskScope scope(stop.get_token(), [&](const TaskProgress& progress) {
            EXPECT_FALSE(stop.stop_requested()) << progress.text();
            if (progress.activity == stage && progress.share > 0.1) stop.request_stop();
        });
        EXPECT_THROW(import_model(file), Cancelled) << stage;
    }
}

// Cancels when assimp first writes to its log, and keeps assimp there until `may_go_on` is set.
struct CancelInsideAssimp : Assimp::LogStream {
    void write(const char* /*message*/) override {
        if (!stop.request_stop()) return;
        eventually([&] { return may_go_on.load(); });
        has_gone_on = true;
    }

    std::stop_source stop;
    std::atomic<bool> may_go_on = false;
    std::atomic<bool> has_gone_on = false;
};

TEST(Import, AnFbxIsCancelledWhileAssimpParsesIt) {
    for (const char* format : {"pair_binary.fbx", "pair.fbx"}) {
        const std::string file = exported(format);
        CancelInsideAssimp hook;
        Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0)->attachStream(&hook);
        {
            const TaskScope scope(hook.stop.get_token());
            EXPECT_THROW(import_model(file), Cancelled) << format;
        }
        EXPECT_FALSE(hook.has_gone_on) << format;
        hook.may_go_on = true;
        wait_until([] { return !is_abandonable_work_running(); });
        Assimp::DefaultLogger::get()->detachStream(&hook);
        Assimp::DefaultLogger::kill();

        const std::stop_source never;
        const TaskScope scope(never.get_token());
        EXPECT_EQ(corners_of(file), clean_corners) << format;
    }
}

// Wine shows Linux's files as the drive Z.
constexpr const char* assimp_models = on_windows ? "Z:/usr/share/assimp/models" : "/usr/share/assimp/models";

TEST(Import, EveryTestModelOfAssimpIsReadOrRefused) {
    const std::filesystem::path folder = assimp_models;
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "needs the assimp-testmodels package";
    int read = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
        if (!file.is_regular_file() || !is_model_file(file.path()) || file.file_size() > 200'000) continue;
        const std::string error = error_of([&] {
            EXPECT_THAT(import_model(file.path()).mesh->triangles, Not(IsEmpty()));
            ++read;
        });
        EXPECT_THAT(error, testing::AnyOf("(no error)", HasSubstr(file.path().string())));
    }
    EXPECT_GT(read, 50);
}

TEST(Import, ARealModelIsTracedAlikeByVulkanAndTheModel) {
    const std::string engine =
        std::string(assimp_models) + "/glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb";
    if (!std::filesystem::exists(engine)) GTEST_SKIP() << "needs the assimp-testmodels package";
    const double modelled = metric(main_view("ids", "model", {{"scene", engine}}), "fragments");
    EXPECT_GT(modelled, 20'000);
    EXPECT_NEAR(metric(main_view("ids", "vulkan", {{"scene", engine}}), "fragments"), modelled,
                modelled * 0.005);
}

}  // namespace
}  // namespace wg
