#pragma once

#include "platform/system.h"
#include "support/system.h"

namespace wg {

// Sets an environment variable while it exists, for this process and those that it starts.
class WithVariable {
public:
    WithVariable(const char* name, const std::string& value)
        : name_(name), before_(environment_variable(name)) {
        set_variable(name, value);
    }
    ~WithVariable() { set_variable(name_, before_); }
    WithVariable(const WithVariable&) = delete;
    WithVariable& operator=(const WithVariable&) = delete;

private:
    const char* name_;
    std::optional<std::string> before_;
};

}  // namespace wg
