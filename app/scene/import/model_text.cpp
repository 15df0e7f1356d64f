#include "scene/import/model_text.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>
#include <utility>

#include "core/text.h"

namespace wg::importing {
namespace {

bool is_ascii(char letter) {
    return static_cast<unsigned char>(letter) < 0x80;
}

// Returns the size in bytes of the whitespace character that starts `text`, or 0 if there is none.
size_t blank_size(std::string_view text) {
    const char letter = text.front();
    if (is_ascii(letter))
        return letter == ' ' || letter == '\t' || letter == '\f' || letter == '\x1A' ? 1 : 0;
    // A no-break space, an ideographic space, and the byte-order mark left by joining two files.
    for (const std::string_view blank : {"\xC2\xA0", "\xE3\x80\x80", "\xEF\xBB\xBF"}) {
        if (text.starts_with(blank)) return blank.size();
    }
    return 0;
}

std::optional<double> plain_number(std::string_view word) {
    double value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (end != word.data() + word.size() || error == std::errc::invalid_argument) return std::nullopt;
    if (error == std::errc()) return value;
    return lower_case(word).find("e-") != std::string::npos ? 0 : std::numeric_limits<double>::infinity();
}

}  // namespace

std::string model_text(std::string bytes) {
    // Avoids copying a file that has no byte-order mark, because a model can be gigabytes.
    return bytes.empty() || is_ascii(bytes.front()) ? std::move(bytes) : normalized_text(bytes);
}

std::string quoted_word(std::string_view word) {
    constexpr size_t longest = 60;
    size_t size = std::min(word.size(), longest);
    while (size > 0 && size < word.size() && !is_ascii(word[size])) --size;  // keep UTF-8 characters whole
    return fmt::format("'{}{}'", printable(std::string(word.substr(0, size))),
                       size < word.size() ? "..." : "");
}

bool is_keyword(std::string_view word, std::string_view lower_case_keyword) {
    return word.size() == lower_case_keyword.size() &&
           (word == lower_case_keyword || lower_case(word) == lower_case_keyword);
}

void TextLines::add_line() {
    progress_.reach(at_, text_.size());
    ++lines_read_;
    const char* const end = text_.data() + text_.size();
    const char* at = text_.data() + at_;
    const char* word = at;
    bool in_comment = false;
    const auto end_word = [&] {
        if (at == word || in_comment) return;
        in_comment = *word == '#';
        if (!in_comment) words_.emplace_back(word, at);
    };
    while (at != end && *at != '\n' && *at != '\r') {
        const size_t blank = *at > ' ' && *at <= '~' ? 0 : blank_size({at, end});
        if (blank == 0) {
            ++at;
            continue;
        }
        end_word();
        word = at += blank;
    }
    end_word();
    at_ = at - text_.data();
    // "\r\r\n" appears when a Windows line ending is converted a second time.
    for (const std::string_view line_end : {"\r\r\n", "\r\n", "\r", "\n"}) {
        if (!rest().starts_with(line_end)) continue;
        at_ += line_end.size();
        break;
    }
}

bool TextLines::next() {
    words_.clear();
    while (words_.empty() && at_ < text_.size()) add_line();
    if (!words_.empty()) line_ = lines_read_;
    return !words_.empty();
}

void TextLines::join_continued() {
    while (words_.back().ends_with('\\') && words_.size() > 1) {
        words_.back().remove_suffix(1);
        if (words_.back().empty()) words_.pop_back();
        add_line();
    }
}

std::string_view TextLines::text_from(size_t word) const {
    const std::string_view before = words_[word - 1];
    const std::string_view after = text_.substr(before.data() + before.size() - text_.data());
    return trim(after.substr(0, after.find_first_of("\r\n")));
}

double TextLines::number(std::string_view word) const {
    if (const auto value = plain_number(word)) return *value;
    // No list in these formats uses commas, so one can only be a locale's decimal mark.
    std::string plain = replaced(replaced(word, ",", "."), "−", "-");
    if (plain.starts_with('+')) plain.erase(0, 1);
    if (const auto value = plain_number(plain)) return *value;
    // Old Windows C runtimes print NaN and infinity as 1.#QNAN and 1.#INF.
    if (plain.starts_with("1.#") || plain.starts_with("-1.#"))
        return std::numeric_limits<double>::quiet_NaN();
    throw InputError("{} is not a number", quoted_word(word));
}

glm::dvec3 TextLines::three_numbers_after(size_t keyword) const {
    const Words given = words().subspan(keyword + 1);
    glm::dvec3 numbers(0);
    for (int i = 0; i < 3 && i < std::ssize(given); ++i) numbers[i] = number(given[i]);
    if (given.size() < 3)
        throw InputError("{} needs 3 numbers, and has {}", quoted_word(words_[keyword]), given.size());
    return numbers;
}

}  // namespace wg::importing
