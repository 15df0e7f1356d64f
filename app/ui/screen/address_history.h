#pragma once

#include "ui/ui.h"

namespace wg {

// Keeps a page's address and the screen in step, and decides which changes Back can undo.
class AddressHistory {
public:
    struct Change {
        std::string fragment;
        bool is_new_entry = false;  // otherwise it replaces the current one
    };

    // Call at the start, and whenever the user or the browser has changed the address.
    void follow(Ui& ui, const std::string& fragment);
    // Call after each frame.
    std::optional<Change> change(const Ui& ui);

private:
    bool continues_last_change(const Document& now, bool was_dragged);

    std::string fragment_;  // of the screen, which may be spelt otherwise in the address
    Document shown_;
    std::map<std::string, Document> with_own_files_;  // so that Back restores what an address cannot hold
    std::string sliding_keys_;
    bool was_dragged_ = false;
    bool is_arriving_ = false;  // the views for a new address are not ready yet
};

}  // namespace wg
