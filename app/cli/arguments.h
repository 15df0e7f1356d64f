#pragma once

#include <optional>

#include "ui/state.h"

namespace wg {

enum class Command { window, list, doctor, measure, shot, record, bench, worker };

struct Arguments {
    Command command = Command::window;
    std::string target;
    std::vector<std::string> lessons;
    std::vector<std::string> sets;
    std::vector<std::string> sweeps;
    std::string preset;
    std::string graphics;
    std::string compute;
    std::string output;
    std::string theme = "dark";
    std::string window_size;
    std::string scale = "1";
    bool json = false;
    bool csv = false;
    bool window = false;

    // The target with the preset, then --set, then the devices.
    State state() const;
    State state_of(const std::string& lesson_or_file) const;
};

// Nothing after --help or --version, which it answers itself. Throws InputError.
std::optional<Arguments> parse_arguments(int count, char** words);

}  // namespace wg
