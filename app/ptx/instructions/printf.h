#pragma once

#include <cstdint>
#include <string>

// A kernel's printf.
namespace wg::ptx {

class PrintfMemory {
public:
    // Up to 8 bytes. Returns 0 if they cannot be read.
    virtual uint64_t read(uint64_t address, int bytes) = 0;

protected:
    ~PrintfMemory() = default;
};

struct Printed {
    std::string text;
    int arguments = 0;  // CUDA's printf returns this, not the length
};

std::string read_text(PrintfMemory& memory, uint64_t address);
// The arguments lie one after another, each aligned to its own size.
Printed format_printf(PrintfMemory& memory, uint64_t format, uint64_t arguments, int long_bytes);

}  // namespace wg::ptx
