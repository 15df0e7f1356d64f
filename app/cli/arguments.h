#pragma once

#include <optional>

#include "documents/document.h"
#include "programs/options.h"
#include "session/blocking_session.h"

namespace wg {

enum class Command {
    window,
    list,
    doctor,
    measure,
    cuda,
    shot,
    record,
    handout,
    link,
    exercises,
    bench,
    glossary,
    worker,
    serve
};

struct Arguments {
    Command command = Command::window;
    std::string target;
    std::vector<std::string> lessons;
    std::vector<std::string> sets;
    std::vector<std::string> sweeps;
    std::vector<std::string> pins;
    std::string preset;
    std::string step;
    std::string graphics;
    std::string compute;
    std::string pin_graphics;
    std::string pin_compute;
    std::string remote_command;
    std::string output;
    std::string format = "png";
    std::vector<std::string> only;
    std::string probe;
    std::string submissions;
    std::string page;
    std::vector<std::string> controls;
    Assignments figure;                                            // uses the keys of figure_options_table()
    std::vector<std::pair<std::string, std::string>> annotations;  // by the keys of annotation_options()
    bool no_annotations = false;
    programs::Options program;
    bool json = false;
    bool csv = false;
    bool present = false;
    bool run_source = false;
    bool check = false;
    bool embed = false;
    BackendsPtr backends;  // this machine's, or with --remote the server's; main() sets it

    // Opens the target, then applies the preset, --set, the devices and the pin, in that order.
    Document document() const { return document_of(target); }
    Document document_of(const std::string& lesson_or_file) const;
    // Like document(), but throws InputError if it would run source code without --run-source.
    Document trusted_document() const;
    DeviceChoice devices() const;
    // Without --graphics, the window starts with `nvidia`, and the other commands with `auto`.
    DeviceChoice window_devices() const;
    // Gives the document those devices, unless it names its own or is a figure or a link.
    Document in_window(Document document) const;
    // Returns `stored`, overridden by the command line's options.
    FigureOptions figure_options(const FigureOptions& stored = {}) const;
};

// Returns named states: every step of a tour, the one that --step chose, or else the document's only state.
std::vector<std::pair<std::string, State>> states_of(const Document& document, const Arguments& arguments);

// Returns nothing after handling --help or --version. Throws InputError.
std::optional<Arguments> parse_arguments(std::vector<std::string> words);

}  // namespace wg
