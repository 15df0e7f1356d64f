#include <io.h>

#include <algorithm>
#include <cstdio>

#include "platform/windows/win32.h"

// This header needs windows.h before it.
#include <timeapi.h>

namespace wg {
namespace {

// Well under a pipe's buffer, since a write that does not wait may take all or nothing.
constexpr size_t most_at_once = 1 << 17;

// Sleep(1) alone lasts until the next clock tick, which is up to 16 ms away.
void sleep_a_millisecond() {
    timeBeginPeriod(1);
    Sleep(1);
    timeEndPeriod(1);
}

}  // namespace

std::pair<Stream, Stream> claim_standard_streams() {
    // Use handles, because the C library would translate line endings.
    HANDLE output = nullptr;
    DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_OUTPUT_HANDLE), GetCurrentProcess(), &output, 0,
                    FALSE, DUPLICATE_SAME_ACCESS);
    _dup2(_fileno(stderr), _fileno(stdout));
    SetStdHandle(STD_OUTPUT_HANDLE, GetStdHandle(STD_ERROR_HANDLE));
    return {reinterpret_cast<Stream>(GetStdHandle(STD_INPUT_HANDLE)), reinterpret_cast<Stream>(output)};
}

bool is_terminal(Stream stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != FALSE;
}

bool becomes_readable(Stream stream) {
    constexpr int looks = 25;
    for (int i = 0; i < looks; ++i) {
        // If the pipe is closed or the stream is not a pipe, let the read handle it.
        DWORD waiting = 0;
        if (PeekNamedPipe(handle_of(stream), nullptr, 0, nullptr, &waiting, nullptr) == FALSE || waiting > 0)
            return true;
        sleep_a_millisecond();
    }
    return false;
}

size_t read_some(Stream stream, std::span<char> bytes) {
    DWORD count = 0;
    ReadFile(handle_of(stream), bytes.data(), static_cast<DWORD>(std::min(bytes.size(), most_at_once)),
             &count, nullptr);
    return count;
}

std::optional<size_t> write_some(Stream stream, std::string_view bytes) {
    DWORD count = 0;
    if (WriteFile(handle_of(stream), bytes.data(), static_cast<DWORD>(std::min(bytes.size(), most_at_once)),
                  &count, nullptr) == FALSE)
        return std::nullopt;
    if (count == 0) sleep_a_millisecond();
    return count;
}

}  // namespace wg
