#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "core/error.h"

// For every test, including those that link no back end.
namespace wg {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

#ifdef _WIN32
constexpr bool on_windows = true;
#else
constexpr bool on_windows = false;
#endif

// The message of the error that `work` throws.
template <class Thrown = InputError>
std::string error_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const Thrown& error) {
        return error.what();
    }
    return "(no error)";
}

}  // namespace wg
