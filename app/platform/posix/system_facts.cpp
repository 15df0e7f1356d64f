#include "platform/system_facts.h"

#include <fmt/format.h>
#include <sys/utsname.h>

namespace wg {

std::string operating_system() {
    utsname names{};
    uname(&names);
    return fmt::format("{} {}", names.sysname, names.release);
}

std::string gpu_time_limit() {
    return "";
}

}  // namespace wg
