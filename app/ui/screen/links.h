#pragma once

#include "documents/link.h"
#include "ui/ui.h"

namespace wg {

// Returns what is on screen, as far as a link describes it.
Document document_on_screen(const Ui& ui);
// `document` must have a link's options. Only a page can be embedded, so a window shows the whole lesson.
void show_linked(Ui& ui, const Document& document);
// A bad link leaves the screen as it is, with a message.
void open_link(Ui& ui, std::string_view link);

// The address that links start with. It is empty until the user of the desktop app has given one.
const std::string& page_of(const Ui& ui);
// Asks for the page's address if there is none.
void copy_link(Ui& ui);
void paste_link(Ui& ui);
// What the link's receivers would miss, or an empty string.
std::string caveat_about(const Ui& ui, const WrittenLink& link);

}  // namespace wg
