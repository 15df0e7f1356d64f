#pragma once

#include "documents/link_options.h"
#include "documents/preferences.h"

namespace wg {

// At this scale, body text has an em of just over 24 pixels.
constexpr float presenter_scale_at_720p = 1.6F;

// What the program can do where it runs. The screen offers nothing else.
struct Abilities {
    bool compiles = true;          // a user's kernels and shaders
    bool has_live_devices = true;  // real GPUs, here or on a server
    bool has_windows = true;       // it can open a second one, and close its own
    bool has_all_keys = true;      // a browser keeps its own shortcuts
    bool has_touch = false;        // the main pointer is a finger
    std::string own_address;       // of the page, if the program runs in one
};

// Display options of the window. None of them changes a result.
struct Display {
    Preferences preferences;
    bool is_presenting = false;
    bool is_full_screen = false;  // presenter mode is full screen regardless
    bool is_blank = false;
    bool shows_details = false;  // presenter mode shows every metric, control and caveat
    bool shows_notes = false;
    bool has_speaker_window = false;
    bool shows_explanation = false;
    bool has_pen = false;
    bool shows_sidebar = true;
    bool wants_to_quit = false;
    std::optional<Embedding> embedding;
    Abilities abilities;

    void follow(const LinkOptions& link) {
        is_presenting = link.presents && !link.embedding;
        shows_explanation = link.explains && !link.embedding;
        embedding = link.embedding;
    }
};

}  // namespace wg
