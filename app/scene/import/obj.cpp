#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <map>
#include <utility>

#include "core/text.h"
#include "scene/import/model_text.h"
#include "scene/import/mtl.h"
#include "scene/import/numbering.h"
#include "scene/import/readers.h"

namespace wg::importing {
namespace {

// Keywords that change no triangle: names, materials, display hints, and the details of curves.
constexpr std::array harmless_keywords{
    "o",        "g",        "s",          "usemtl",    "mtllib", "usemap", "maplib", "mg",     "lod", "bevel",
    "c_interp", "d_interp", "shadow_obj", "trace_obj", "ctech",  "stech",  "vp",     "cstype", "deg", "bmat",
    "step",     "parm",     "trim",       "hole",      "scrv",   "sp",     "end",    "con",    "vc"};

// Detects "v1.5", "f1" or "v;1;2;3". Skipping such a vertex would shift the indices of all later ones.
bool lacks_space(std::string_view keyword) {
    const size_t end = keyword.find_first_of("0123456789+-.,;");
    return end != std::string_view::npos &&
           std::ranges::any_of(std::array{"v", "vt", "vn", "f"},
                               [&](const char* each) { return is_keyword(keyword.substr(0, end), each); });
}

// Parses a 1-based index. A negative one counts back from the last of `count` items. Returns 0 if invalid.
uint32_t index_of(std::string_view word, size_t count) {
    if (word.starts_with('+')) word.remove_prefix(1);
    int64_t index = 0;
    if (std::from_chars(word.data(), word.data() + word.size(), index).ptr != word.data() + word.size())
        return 0;
    if (index < 0) index += static_cast<int64_t>(count) + 1;
    return index > 0 && index <= UINT32_MAX ? static_cast<uint32_t>(index) : 0;
}

class ObjReader {
public:
    ObjReader(std::string_view text, const std::filesystem::path& folder, Progress& progress)
        : lines_(text, progress), materials_(mesh_, folder, progress) {}

    RawMesh read() && {
        lines_.with_line_number([&] {
            while (lines_.next()) read_line();
        });
        if (positions_.empty()) throw InputError("it has no vertices, so it is probably not an OBJ model");
        if (unknown_lines_ > 0)
            mesh_.left_out.insert(fmt::format("{} of unknown meaning, starting at line {}",
                                              count_of(unknown_lines_, "line"), first_unknown_line_));
        add_attributes();
        materials_.finish();
        return std::move(mesh_);
    }

private:
    // The 1-based indices of a face's corner. A missing index is 0.
    struct Corner {
        uint32_t position;
        uint32_t texture;
        uint32_t normal;
    };

    void read_line() {
        const std::string keyword = lower_case(lines_.words()[0]);
        const bool follows_backslash = std::exchange(skipped_backslash_, false);
        constexpr std::array<std::string_view, 7> geometry{"v", "f", "vn", "vt", "l", "p", "fo"};
        // A backslash continues only geometry lines. A name can end in a backslash byte, as a folder path or
        // a Shift-JIS character does.
        if (std::ranges::find(geometry, keyword) == geometry.end()) {
            read_name(keyword);
            return skip_line(keyword, follows_backslash);
        }
        lines_.join_continued();
        const Words values = lines_.words().subspan(1);
        if (keyword == "v") return read_position(values);
        if (keyword == "f" || keyword == "fo") return read_face(values);
        if (keyword == "vn") normals_.push_back(unit_or_zero(lines_.three_numbers_after(0)));
        if (keyword == "vt") {
            const auto value = [&](size_t i) { return i < values.size() ? lines_.number(values[i]) : 0; };
            textures_.emplace_back(value(0), value(1));
        }
        if (keyword == "l") mesh_.lines += std::max<size_t>(values.size(), 1) - 1;
        if (keyword == "p") mesh_.points += values.size();
    }

    // A name that comes again continues its object or group.
    int part_named(int parent) {
        const std::string name(lines_.text_from(1));
        if (name.empty()) return parent;
        const auto [known, is_new] = parts_.try_emplace({parent, name});
        if (is_new) known->second = mesh_.add_part(name, parent);
        return known->second;
    }

    void read_name(const std::string& keyword) {
        if (keyword == "mtllib") materials_.add_library(lines_);
        if (keyword == "usemtl") material_ = materials_.material_named(lines_);
        if (keyword == "o") part_ = object_ = part_named(-1);
        if (keyword == "g") part_ = part_named(object_);
        mesh_.start_run(part_, material_);
    }

    void skip_line(const std::string& keyword, bool follows_backslash) {
        skipped_backslash_ = lines_.words().back().ends_with('\\');
        if (lacks_space(keyword))
            throw InputError("{} needs a space after its keyword and between its numbers",
                             quoted_word(keyword));
        if (keyword == "curv" || keyword == "curv2" || keyword == "surf") {
            mesh_.left_out.insert("its free-form curves and surfaces");
        } else if (!follows_backslash && std::ranges::count(harmless_keywords, keyword) == 0 &&
                   unknown_lines_++ == 0) {
            first_unknown_line_ = lines_.line();
        }
    }

    void read_position(Words values) {
        positions_.push_back(lines_.three_numbers_after(0));
        for (const std::string_view more : values.subspan(3)) {
            if (lines_.number(more) != 1 && values.size() == 4)
                mesh_.left_out.insert("its vertices' fourth numbers");
        }
        constexpr size_t with_rgba = 7;
        if (values.size() == 5 || values.size() > with_rgba)
            throw InputError(
                "this vertex has {} numbers, but a vertex has 3, or 4 with a weight, or 6 or 7 with a colour",
                values.size());
    }

    Corner corner_of(std::string_view word) const {
        std::string_view rest = word;
        const auto take = [&](size_t count) {
            const std::string_view part = rest.substr(0, rest.find('/'));
            rest.remove_prefix(std::min(part.size() + 1, rest.size()));
            return index_of(part, count);
        };
        const Corner corner{take(positions_.size()), take(textures_.size()), take(normals_.size())};
        if (corner.position == 0 || corner.position > positions_.size())
            throw InputError("this face refers to vertex {}, but {}", quoted_word(word),
                             positions_.empty()
                                 ? "no vertex comes before it"
                                 : fmt::format("those before it are numbered 1 to {}", positions_.size()));
        if (!rest.empty() || word.find_first_not_of("0123456789/+-") != std::string_view::npos)
            throw InputError("{} is not a corner of a face, such as 1, 1/2, 1//3 or 1/2/3",
                             quoted_word(word));
        return corner;
    }

    void read_face(Words words) {
        if (words.size() < 3) throw InputError("this face has fewer than three corners");
        face_.clear();
        for (const std::string_view word : words) {
            const Corner corner = corner_of(word);
            face_.push_back(corners_.number_of(corner));
            if (face_.back() == mesh_.vertices.size())
                mesh_.vertices.push_back({positions_[corner.position - 1]});
        }
        mesh_.add_polygon(face_);
    }

    // Runs last, because some files list normals and texture coordinates after the faces that use them.
    void add_attributes() {
        const std::vector<Corner> corners = std::move(corners_).values();
        bool lacks_some = false;
        for (size_t i = 0; i < corners.size(); ++i) {
            const auto [position, texture, normal] = corners[i];
            if (texture > 0 && texture <= textures_.size())
                mesh_.vertices[i].texture = textures_[texture - 1];
            if (normal > 0 && normal <= normals_.size()) mesh_.vertices[i].normal = normals_[normal - 1];
            lacks_some = lacks_some || texture > textures_.size() || normal > normals_.size();
        }
        if (lacks_some)
            mesh_.left_out.insert("normals or texture coordinates that its faces refer to but it lacks");
    }

    TextLines lines_;
    RawMesh mesh_;
    MtlLibraries materials_;
    std::map<std::pair<int, std::string>, int> parts_;  // by parent and name
    int object_ = -1;
    int part_ = -1;
    int material_ = -1;
    std::vector<glm::dvec3> positions_;
    std::vector<glm::vec3> normals_;
    std::vector<glm::vec2> textures_;
    Numbering<Corner> corners_;  // numbered like mesh_.vertices
    std::vector<uint32_t> face_;
    bool skipped_backslash_ = false;
    int64_t unknown_lines_ = 0;
    size_t first_unknown_line_ = 0;
};

}  // namespace

RawMesh read_obj(std::string bytes, const std::filesystem::path& folder, Progress& progress) {
    const std::string text = model_text(std::move(bytes));
    return ObjReader(text, folder, progress).read();
}

}  // namespace wg::importing
