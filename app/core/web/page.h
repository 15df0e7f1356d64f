#pragma once

#include <emscripten/val.h>

#include <utility>

namespace wg {

// Calls a top-level function of the scripts in window/web/page/. Text is passed as std::string.
template <class Result = void, class... Arguments>
Result call_page(const char* function, Arguments&&... arguments) {
    return emscripten::val::global().call<Result>(function, std::forward<Arguments>(arguments)...);
}

}  // namespace wg
