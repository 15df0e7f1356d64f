#pragma once

#include <glm/vec3.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "scene/import/progress.h"

// Splits text model files into lines, words and numbers.
namespace wg::importing {

// An error in one line of the file. `cause` is a clause, not a whole sentence.
class ModelLineError : public InputError {
public:
    ModelLineError(size_t number, std::string_view cause) : InputError("{}", cause), line(number) {}

    size_t line;
};

// Converts to UTF-8 with no byte-order mark. Line endings are not always converted.
std::string model_text(std::string bytes);

// Returns `word` for an error message: quoted, shortened and safe to print.
std::string quoted_word(std::string_view word);

// Ignores the case of `word`.
bool is_keyword(std::string_view word, std::string_view lower_case_keyword);

using Words = std::span<const std::string_view>;

class TextLines {
public:
    TextLines(std::string_view text, Progress& progress) : text_(text), progress_(progress) {}

    // Moves to the next line that has words, or returns false at the end. Skips comments that start with #.
    bool next();
    // Adds the next line's words for as long as the line ends in a backslash.
    void join_continued();

    Words words() const { return words_; }
    // The current line from the word at index `word` to its end, with any comment, as a name may hold a #.
    std::string_view text_from(size_t word) const;
    size_t line() const { return line_; }
    // The text after the current line.
    std::string_view rest() const { return text_.substr(at_); }

    // These accept a decimal comma, and the usual spellings of NaN and infinity.
    double number(std::string_view word) const;
    // Parses the three words after the word at index `keyword` in the current line.
    glm::dvec3 three_numbers_after(size_t keyword) const;

    // Calls `read`, and rethrows any InputError as a LineError with the current line number.
    template <class Read>
    void with_line_number(const Read& read) const {
        try {
            read();
        } catch (const InputError& error) {
            throw ModelLineError(line_, error.what());
        }
    }

private:
    void add_line();

    std::string_view text_;
    Progress& progress_;
    size_t at_ = 0;
    size_t lines_read_ = 0;
    size_t line_ = 0;
    std::vector<std::string_view> words_;
};

}  // namespace wg::importing
