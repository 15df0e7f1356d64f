#pragma once

#include "core/text.h"
#include "support/driver.h"
#include "view/png_file.h"

namespace wg {

// Runs shaders from a scratch folder, at 32x16 unless a test says otherwise.
class ShaderFiles : public testing::Test {
protected:
    View run(const std::string& file, Assignments settings = {}) {
        settings.insert({{"source", scratch.path(file)}, {"size", "32x16"}});
        return find_lesson("shader")->main_view(settings_of("shader", settings), gpu);
    }

    View run_text(const std::string& file, const std::string& text, const Assignments& settings = {}) {
        scratch.write(file, text);
        return run(file, settings);
    }

    // Writes a PNG whose pixels are given row by row, from the top.
    std::string write_png(const std::string& name, Extent size, const std::vector<Color>& pixels) const {
        return scratch.write(name, encode_png(Image::of(size, [&](size_t i) { return pixels.at(i); })));
    }

    static Color pixel(const View& view, Pixel at = {}) {
        EXPECT_EQ(view.problem, "");
        return view.problem.empty() ? (*first_block<Picture>(view.body).image)[at] : Color{1, 2, 3, 4};
    }

    static std::string notes(const View& view) { return join(view.notes, "\n"); }
    static std::string toy(const std::string& body) {
        return "void mainImage(out vec4 c, vec2 p) {\n" + body + "\n}\n";
    }

    static constexpr Color red{255, 0, 0};
    static constexpr Color green{0, 255, 0};
    static constexpr Color blue{0, 0, 255};
    static constexpr Color black{0, 0, 0};

    Scratch scratch;
    LocalGpu gpu{"vulkan"};
};

}  // namespace wg
