#include "backends/worker/shell.h"

#include "platform/process.h"

namespace wg {

// ChildProcess's job object does the supervisor's work.
std::vector<std::string> supervised_command(const std::string& line) {
    return shell_command(line);
}

void supervise_if_asked(const std::string& /*argument*/) {}

}  // namespace wg
