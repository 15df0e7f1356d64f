#include "backends/cuda/header_stand_ins.h"

namespace wg::cuda {
namespace {

// A long has 32 bits on Windows, so nothing here uses one.
constexpr const char* integer_types = R"(#pragma once
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long long int64_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned uint32_t;
typedef unsigned long long uint64_t;
typedef long long intptr_t;
typedef unsigned long long uintptr_t;
namespace std {
using ::int8_t, ::int16_t, ::int32_t, ::int64_t, ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t, ::size_t;
}
#define INT32_MAX 2147483647
#define INT32_MIN (-INT32_MAX - 1)
#define UINT32_MAX 4294967295u
#define INT64_MAX 9223372036854775807ll
#define INT64_MIN (-INT64_MAX - 1)
#define UINT64_MAX 18446744073709551615ull
)";

constexpr const char* integer_limits = R"(#pragma once
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 4294967295u
)";

constexpr const char* float_limits = R"(#pragma once
#define FLT_MAX 0x1.fffffep127f
#define FLT_MIN 0x1p-126f
#define FLT_EPSILON 0x1p-23f
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_MIN 0x1p-1022
#define DBL_EPSILON 0x1p-52
)";

constexpr const char* math_constants = R"(#pragma once
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fc00000)
#define M_PI 3.14159265358979323846
namespace std {
using ::abs, ::ceil, ::cos, ::exp, ::fabs, ::floor, ::fma, ::fmax, ::fmin, ::log, ::pow, ::sin, ::sqrt, ::tanh;
}
)";

}  // namespace

const Sources& header_stand_ins() {
    static const Sources all = [] {
        Sources made{{"stdint.h", integer_types},
                     {"limits.h", integer_limits},
                     {"float.h", float_limits},
                     {"math.h", math_constants},
                     {"stdio.h", ""},
                     {"stdlib.h", ""},
                     {"stddef.h", ""},
                     {"assert.h", ""},
                     {"cuda.h", ""},
                     {"cuda_runtime.h", ""},
                     {"device_launch_parameters.h", ""}};
        for (const std::string name :
             {"stdint", "limits", "float", "math", "stdio", "stdlib", "stddef", "assert"})
            made["c" + name] = "#include <" + name + ".h>\n";
        return made;
    }();
    return all;
}

}  // namespace wg::cuda
