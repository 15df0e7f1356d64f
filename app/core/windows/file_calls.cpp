#include "core/windows/file_calls.h"

#include <array>
#include <string>
#include <system_error>

namespace wg {
namespace {

// std::system_category() gives its messages in the legacy code page.
class FileErrors : public std::error_category {
public:
    const char* name() const noexcept override { return "Windows"; }

    std::error_condition default_error_condition(int code) const noexcept override {
        return std::system_category().default_error_condition(code);
    }

    std::string message(int code) const override {
        if (code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION)
            return "another program has it open. Close it there, and try again";
        if (code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND)
            return std::make_error_code(std::errc::no_such_file_or_directory).message();
        std::array<wchar_t, 512> buffer{};
        std::wstring_view text(
            buffer.data(), FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr,
                                          code, 0, buffer.data(), buffer.size(), nullptr));
        text = text.substr(0, text.find_last_not_of(L".\u3002\r\n ") + 1);
        return text.empty() ? "Windows error " + std::to_string(code) : std::filesystem::path(text).string();
    }
};

}  // namespace

void check_call(bool succeeded) {
    if (succeeded) return;
    const auto code = static_cast<int>(GetLastError());
    static const FileErrors errors;
    throw std::system_error(code, errors);
}

bool succeeds_soon(const std::function<bool()>& call, DWORD busy) {
    constexpr int most_tries = 50;
    for (int tries = 1; !call(); ++tries) {
        const DWORD error = GetLastError();
        if ((error != busy && error != ERROR_SHARING_VIOLATION) || tries == most_tries) return false;
        Sleep(20);
    }
    return true;
}

FileHandle open_handle(const std::filesystem::path& path, DWORD access, DWORD sharing, DWORD disposition) {
    HANDLE handle = nullptr;
    check_call(succeeds_soon([&] {
        handle =
            CreateFileW(path.c_str(), access, sharing, nullptr, disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
        return handle != INVALID_HANDLE_VALUE;
    }));
    return {handle, CloseHandle};
}

}  // namespace wg
