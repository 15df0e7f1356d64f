#include "documents/glossary.h"

#include "cli/commands.h"

namespace wg {

void glossary_command(const Arguments& arguments) {
    const std::vector<const Term*> found = search_glossary(arguments.target);
    if (found.empty())
        throw InputError("No term matches '{}'. 'warpglass glossary' lists them all.", arguments.target);
    for (const Term* term : found) {
        fmt::print("{}  {}\n    {}\n", term->name, term->chinese, term->meaning);
        if (!term->elsewhere.empty()) fmt::print("    {}\n", term->elsewhere);
    }
}

}  // namespace wg
