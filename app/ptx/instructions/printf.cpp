#include "ptx/instructions/printf.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdio>

#include "ptx/addresses.h"

namespace wg::ptx {
namespace {

class PrintfFormatter {
public:
    PrintfFormatter(PrintfMemory& memory, std::string_view format, uint64_t arguments, int long_bytes)
        : memory_(memory), rest_(format), next_(arguments), long_bytes_(long_bytes) {}

    Printed format() {
        while (!rest_.empty()) {
            const std::string_view start = rest_;
            if (!take("%")) {
                printed_.text += rest_[0];
                rest_.remove_prefix(1);
            } else if (take("%")) {
                printed_.text += '%';
            } else if (!convert()) {
                printed_.text += start.substr(0, start.size() - rest_.size());
            }
        }
        return std::move(printed_);
    }

private:
    bool take(std::string_view prefix) {
        if (!rest_.starts_with(prefix)) return false;
        rest_.remove_prefix(prefix.size());
        return true;
    }

    std::string_view take_any(std::string_view letters) {
        const std::string_view taken = rest_.substr(0, rest_.find_first_not_of(letters));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    uint64_t next_argument(int bytes) {
        ++printed_.arguments;
        next_ = aligned_up(next_, bytes) + bytes;
        return memory_.read(next_ - bytes, bytes);
    }

    // A width or a precision.
    int take_number() {
        constexpr int widest = 4096;
        int number = 0;
        if (take("*")) {
            number = static_cast<int>(next_argument(4));
        } else {
            const std::string_view digits = take_any("0123456789");
            std::from_chars(digits.data(), digits.data() + digits.size(), number);
        }
        return std::clamp(number, -widest, widest);
    }

    // The specification is rebuilt from its parts, so the C library never sees one that it would misread.
    bool convert() {
        std::string specification = "%" + std::string(take_any("-+ #0").substr(0, 8)) + "*.*";
        const int width = take_number();
        const int precision = take(".") ? take_number() : -1;
        const std::string_view size = take_any("hlzjtL");
        if (rest_.empty()) return false;
        const char type = rest_[0];
        rest_.remove_prefix(1);
        const auto is_one_of = [&](std::string_view types) {
            return types.find(type) != std::string_view::npos;
        };
        const auto print = [&](std::string_view modifier, auto value) {
            specification.append(modifier).push_back(type);
            std::string text(
                std::max(std::snprintf(nullptr, 0, specification.c_str(), width, precision, value), 0), ' ');
            std::snprintf(text.data(), text.size() + 1, specification.c_str(), width, precision, value);
            printed_.text += text;
            return true;
        };
        if (is_one_of("eEfFgGaA")) return print("", std::bit_cast<double>(next_argument(8)));
        // NOLINTNEXTLINE(performance-no-int-to-ptr): it is only printed.
        if (type == 'p') return print("", reinterpret_cast<void*>(static_cast<uintptr_t>(next_argument(8))));
        if (type == 'c') return print("", static_cast<int>(next_argument(4)));
        if (type == 's') {
            const uint64_t address = next_argument(8);
            return print("", (address == 0 ? "(null)" : read_text(memory_, address)).c_str());
        }
        if (!is_one_of("diouxX")) return false;
        if (size.empty() || size[0] == 'h')
            return print(size.substr(0, size == "hh" ? 2 : 1), static_cast<int>(next_argument(4)));
        if (size == "l" && long_bytes_ == 4) return print("", static_cast<int>(next_argument(4)));
        return print("ll", static_cast<long long>(next_argument(8)));
    }

    PrintfMemory& memory_;
    std::string_view rest_;
    uint64_t next_;
    int long_bytes_;
    Printed printed_;
};

}  // namespace

std::string read_text(PrintfMemory& memory, uint64_t address) {
    constexpr size_t longest = 1 << 20;
    std::string text;
    while (text.size() < longest) {
        const auto letter = static_cast<char>(memory.read(address + text.size(), 1));
        if (letter == 0) break;
        text += letter;
    }
    return text;
}

Printed format_printf(PrintfMemory& memory, uint64_t format, uint64_t arguments, int long_bytes) {
    if (format == 0) return {.arguments = -1};
    const std::string text = read_text(memory, format);
    return PrintfFormatter(memory, text, arguments, long_bytes).format();
}

}  // namespace wg::ptx
