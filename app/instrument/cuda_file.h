#pragma once

#include <map>
#include <optional>

#include "core/image.h"
#include "instrument/declarations.h"

// A CUDA file as people write it, with host code, for a compiler that takes only device code.
namespace wg {

struct KernelSignature {
    std::string name;                 // with its namespace
    std::string template_parameters;  // "typename T, int N"
    bool needs_template_arguments = false;
    std::vector<std::string> parameter_names;
    std::vector<std::string> parameters;  // as declared
};

// A kernel alone, and what its code suggests for a launch.
struct DeviceCode {
    std::string text;  // the file with all that the kernel does not need blanked
    bool uses_y = false;
    bool uses_dynamic_shared = false;
    bool prints = false;
    std::vector<std::string> unsupported;  // what it seems to use that NVRTC does not have
};

class CudaFile {
public:
    explicit CudaFile(std::string text);
    CudaFile(const CudaFile&) = delete;
    CudaFile& operator=(const CudaFile&) = delete;

    const std::vector<KernelSignature>& kernels() const { return kernels_; }
    // `kernel` may have template arguments. Throws InputError if it launches another.
    DeviceCode device_code(const std::string& kernel) const;
    // That of the file's own launch of the kernel, where it is made of constants.
    std::optional<Shape3> launched_block(std::string_view kernel) const;

private:
    class Reach;

    bool is_marked(const Declaration& declaration, std::string_view qualifier) const;
    std::optional<int64_t> constant(Tokens expression, size_t place, int depth) const;

    std::string text_;
    std::vector<Token> code_;
    std::vector<Token> pragmas_;  // which may name constants
    std::multimap<std::string_view, std::vector<Token>> macros_;
    std::vector<Declaration> declarations_;
    std::vector<KernelSignature> kernels_;
};

}  // namespace wg
