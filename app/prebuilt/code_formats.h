#pragma once

#include "instrument/cuda_tools.h"

// Compilers' outputs as bytes. They are shipped with the program that reads them, so the format has no
// version.
namespace wg {

// For OrReason<std::string>, OrReason<CodeReport>, CompiledSource and ProgramRun. A CompiledSource loses its
// machine code and its executable.
template <class Value>
std::string packed_code(const Value& value);
template <class Value>
Value unpacked_code(std::string_view bytes);

}  // namespace wg
