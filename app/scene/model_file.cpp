#include "scene/model_file.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "core/error.h"
#include "core/text.h"
#include "scene/gltf_checks.h"

namespace wg {
namespace {

using Words = std::vector<std::string>;

Words words_of(std::string line) {
    constexpr std::string_view no_break_space = "\xC2\xA0";
    for (size_t at = 0; (at = line.find(no_break_space, at)) != std::string::npos;) line.replace(at, 2, " ");
    std::ranges::replace(line, '\t', ' ');
    Words words = split(line, ' ');
    std::erase(words, "");
    return words;
}

// As C, Python and old Windows runtimes print NaN and infinity.
bool is_not_finite(std::string_view word) {
    const std::string plain = lower_case(word.substr(std::min(word.find_first_not_of("+-"), word.size())));
    return plain == "nan" || plain == "inf" || plain == "infinity" || plain.starts_with("nan(") ||
           plain.starts_with("1.#");
}

void require_numbers(std::span<std::string> words, size_t least, size_t line) {
    for (std::string& word : words) {
        // No list in these formats uses commas, so one can only be a locale's decimal mark.
        std::string plain = word;
        std::ranges::replace(plain, ',', '.');
        if (plain.starts_with('.')) plain.insert(0, "0");
        const bool is_number = parse_number(plain).has_value();
        if (!is_number && !is_not_finite(plain))
            throw InputError("line {} has '{}' where a number belongs", line, word);
        word = is_number ? plain : "nan";
    }
    if (words.size() < least)
        throw InputError("line {} has {} where {} belong", line, count_of(words.size(), "value"), least);
}

// Rewrites each line with single spaces, after `check` has seen its words. Empty lines are left out.
template <class Check>
std::string tidy_lines(std::string_view text, const Check& check) {
    std::string tidy;
    size_t number = 0;
    for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        Words words = words_of(std::string(text.substr(start, end - start)));
        ++number;
        if (!words.empty()) check(words, number);
        if (!words.empty()) tidy += join(words, " ") + '\n';
    }
    return tidy;
}

void check_obj_face(const Words& words, int64_t vertices, size_t line) {
    if (words.size() < 4) throw InputError("the face on line {} has fewer than three corners", line);
    for (const std::string& corner : std::span(words).subspan(1)) {
        const auto index = parse_integer(corner.substr(0, corner.find('/')));
        if (!index || *index == 0 || std::abs(*index) > vertices) {
            throw InputError("the face on line {} refers to vertex '{}', but they are numbered 1 to {}", line,
                             corner, vertices);
        }
    }
}

std::string checked_obj(std::string text) {
    for (size_t at = 0; (at = text.find("\\\n", at)) != std::string::npos; ++at) {
        const size_t line_start = text.rfind('\n', at) + 1;
        if (text[line_start] != '#') text.replace(at, 2, "  ");
    }
    int64_t vertices = 0;
    const std::string without_comments = tidy_lines(text, [&](Words& words, size_t line) {
        words.erase(std::ranges::find_if(words, [](const std::string& word) { return word[0] == '#'; }),
                    words.end());
        if (words.empty()) words.emplace_back("#");
        words[0] = lower_case(words[0]);
        if (words[0] == "v" || words[0] == "vn") require_numbers(std::span(words).subspan(1), 3, line);
        if (words[0] == "v") ++vertices;
        if (words[0] == "f") check_obj_face(words, vertices, line);
    });
    if (vertices == 0) throw InputError("it has no vertices, so it is probably not an OBJ model");
    return without_comments;
}

std::string checked_text_ply(std::string_view text) {
    int64_t rows_promised = 0;
    int64_t rows = -1;  // until the header ends
    const std::string tidy = tidy_lines(text, [&](Words& words, size_t line) {
        if (rows >= 0) {
            require_numbers(words, 1, line);
            ++rows;
        } else if (words[0] == "element") {
            rows_promised += parse_integer(words.back()).value_or(0);
        } else if (words[0] == "end_header") {
            rows = 0;
        }
    });
    if (rows < rows_promised) {
        throw InputError("it is cut short: its header promises {} and {} follow",
                         count_of(rows_promised, "row"), std::max<int64_t>(rows, 0));
    }
    return tidy;
}

std::string checked_text_stl(std::string_view text) {
    bool ended = false;
    const std::string tidy = tidy_lines(text, [&](Words& words, size_t line) {
        for (std::string& word : words) word = lower_case(word);
        if (words[0] == "vertex") require_numbers(std::span(words).subspan(1), 3, line);
        ended = words[0] == "endsolid" || words[0] == "endfacet" || (ended && words[0] != "facet");
    });
    if (!ended) throw InputError("it is cut short in the middle of a triangle");
    return tidy;
}

uint32_t word_at(std::string_view bytes, size_t offset) {
    uint32_t word = 0;
    if (bytes.size() >= offset + sizeof word) std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

std::string checked_stl(std::string bytes) {
    constexpr uint64_t header_bytes = 84;
    constexpr uint64_t triangle_bytes = 50;
    const uint64_t binary_size = header_bytes + triangle_bytes * word_at(bytes, header_bytes - 4);
    if (bytes.size() == binary_size) return bytes;
    const std::string text = normalized_text(bytes);
    if (text.find('\0') == std::string::npos && lower_case(trim(text).substr(0, 5)) == "solid") {
        return checked_text_stl(text);
    }
    if (bytes.size() < binary_size) throw InputError("it is cut short, or it is not an STL model");
    bytes.resize(binary_size);  // some exporters pad the file
    return bytes;
}

std::string checked_gltf(std::string bytes) {
    constexpr size_t json_start = 20;
    if (!bytes.starts_with("glTF")) {
        bytes = normalized_text(bytes);
        check_gltf_json(bytes);
    } else if (bytes.size() < std::max<size_t>(word_at(bytes, 8), json_start)) {
        throw InputError("it is cut short, at {} of {} bytes", bytes.size(), word_at(bytes, 8));
    } else {
        check_gltf_json(std::string_view(bytes).substr(json_start, word_at(bytes, 12)));
    }
    return bytes;
}

}  // namespace

std::string checked_model_bytes(std::string_view extension, std::string bytes) {
    constexpr size_t enough_to_tell = 200;
    const std::string start = normalized_text(std::string_view(bytes).substr(0, enough_to_tell));
    if (bytes.size() <= enough_to_tell && trim(start).empty()) throw InputError("the file is empty");
    if (start.starts_with("version https://git-lfs")) {
        throw InputError("it is a Git LFS pointer, not the model itself; 'git lfs pull' fetches that");
    }
    if (extension == ".obj") return checked_obj(normalized_text(bytes));
    if (extension == ".stl") return checked_stl(std::move(bytes));
    if (extension == ".gltf" || extension == ".glb") return checked_gltf(std::move(bytes));
    if (extension == ".ply" && start.find("binary_") == std::string::npos) {
        return checked_text_ply(normalized_text(bytes));
    }
    if (extension == ".fbx" && !bytes.starts_with("Kaydara")) return normalized_text(bytes);
    return bytes;
}

}  // namespace wg
