#include "platform/startup.h"

#include "platform/system.h"

namespace wg {

std::vector<std::string> start_program(int count, char** words) {
    return {words, words + count};
}

bool is_started_from_desktop() {
    // The desktop entry sets this variable.
    return environment_variable("WARPGLASS_ERROR_DIALOG").has_value();
}

}  // namespace wg
