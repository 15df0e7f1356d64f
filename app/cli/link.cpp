#include "documents/link.h"

#include "cli/commands.h"
#include "core/terminal.h"
#include "core/text.h"
#include "documents/preferences.h"

namespace wg {
namespace {

// Remembers the address that was given, for later commands and for the window.
std::string published_page(const std::string& given) {
    const Preferences before = read_preferences(preferences_file());
    if (given.empty()) return before.page_address;
    Preferences now = before;
    now.page_address = page_address(given);
    if (now != before) write_preferences(preferences_file(), now, before);
    return now.page_address;
}

}  // namespace

void link_command(const Arguments& arguments) {
    Document document = arguments.in_window(arguments.document());
    if (!document.link && document.tour) {
        const Step& step = document.tour->steps[document.step];
        document.link = {.is_hidden = !step.question.empty(), .beside = step.beside};
    }
    LinkOptions& options = document.link ? *document.link : document.link.emplace();
    options.presents |= arguments.present;
    if (arguments.embed) options.embedding = {arguments.controls};
    if (options.embedding && arguments.figure.contains("theme"))
        options.embedding->theme = arguments.figure_options().theme;
    if (options.embedding) {
        for (const std::string& key : options.embedding->controls) document.state.settings.spec(key);
    }
    const WrittenLink written = write_link(document);
    const std::string page = published_page(arguments.page);
    const std::string link = (page.empty() ? "index.html" : page) + written.fragment;
    print_result((arguments.embed ? iframe_of(link, *document.state.lesson) : link) + "\n");
    if (!written.left_out.empty()) say(written.caveat());
    if (page.empty()) say("For a complete link, give the address of your published page once, with --page.");
}

}  // namespace wg
