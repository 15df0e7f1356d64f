#include "ui/screen/spoken_page.h"

#include "core/text.h"
#include "ui/kit/dialog_log.h"
#include "ui/screen/commands.h"
#include "ui/screen/controls.h"
#include "ui/screen/panel.h"
#include "view/comparison.h"
#include "view/description.h"
#include "view/markup.h"

namespace wg {
namespace {

std::string element(const char* tag, std::string_view text) {
    return text.empty() ? "" : fmt::format("<{0}>{1}</{0}>", tag, escaped(text));
}

std::string spoken_section(const std::string& heading, const std::string& html) {
    return html.empty() ? "" : element("h2", heading) + html;
}

std::string spoken_blocks(const BlockList& blocks) {
    std::string html;
    for (const Block* block : blocks) {
        html += element(std::holds_alternative<Heading>(*block) ? "h3" : "p", description_of(*block));
        if (const auto* listing = std::get_if<Listing>(block)) html += element("pre", listing->shown.text);
    }
    return html;
}

std::vector<std::string> spoken_results(const Results& shown) {
    std::vector<std::string> results;
    for (const auto& [view, pinned] :
         {std::pair(shown.main, shown.pinned_main), {shown.panel, shown.pinned_panel}}) {
        for (const Headline& card : headlines_of(view.get(), pinned.get())) {
            if (card.metric == nullptr) continue;
            results.push_back(fmt::format(
                "{} {}, {}{}.", card.metric->text, card.metric->label, card.metric->provenance.label(),
                card.before != nullptr
                    ? fmt::format("; it was {}, {}", card.before->text, card.before->provenance.label())
                    : ""));
        }
    }
    return results;
}

const std::string& spoken_explanation(const Lesson& lesson) {
    static std::map<const Lesson*, std::string> known;
    const auto [entry, is_new] = known.try_emplace(&lesson);
    if (is_new) entry->second = spoken_blocks(blocks_without<>(lesson.explanation()));
    return entry->second;
}

std::string spoken_lesson(const Ui& ui) {
    const Session& session = *ui.session;
    const Results& shown = ui.shown;
    std::string html =
        element("p", session.step_on_screen() != nullptr ? session.caption() : shown.state.lesson->summary);
    if (session.is_hidden) html += element("p", session.question());
    for (const std::string& text : ui.log.card_texts) html += element("p", text);
    std::string results;
    for (const std::string& result : spoken_results(shown)) results += element("li", result);
    if (!results.empty()) html += spoken_section("Results", "<ul>" + results + "</ul>");
    if (shown.main) html += spoken_section("Picture", spoken_blocks(blocks_without<>(shown.main->body)));
    if (ui.display.embedding) return html;
    if (shown.main) html += spoken_section("Inspector", spoken_blocks(blocks_without<>(shown.main->side)));
    if (const ViewPtr& panel = session.results().panel; panel && shown.state.lesson->has_panel)
        html += spoken_section(panel->title, spoken_blocks(panel_blocks(session, panel.get())));
    return html + spoken_section("Why?", spoken_explanation(*shown.state.lesson));
}

std::string spoken_slide(const Step& step, const Slide& slide) {
    std::string html;
    for (const std::string& line : slide.lines) html += element("p", line);
    return html + element("p", step.caption);
}

std::string spoken_button(const std::string& name, std::string_view label, bool is_current = false) {
    return fmt::format(R"(<button name="{}"{}>{}</button>)", escaped(name),
                       is_current ? R"( aria-current="true")" : "", escaped(label));
}

std::string spoken_field(const std::string& name, std::string_view label, std::string_view value) {
    return fmt::format(R"(<label>{} <input name="{}" value="{}"></label>)", escaped(label), escaped(name),
                       escaped(value));
}

std::string spoken_setting(const SettingSpec& spec, const std::string& value) {
    std::vector<Choice> choices = spec.type.choices;
    if (spec.type.kind == SettingKind::toggle) choices = {{"off", "Off"}, {"on", "On"}};
    if (choices.empty()) return spoken_field("set/" + spec.key, spec.label, value);
    if (std::ranges::count(choices, value, &Choice::value) == 0) choices.push_back({value, value});
    std::string options;
    for (const Choice& choice : choices) {
        options += fmt::format(R"(<option value="{}"{}>{}</option>)", escaped(choice.value),
                               choice.value == value ? " selected" : "", escaped(choice.label));
    }
    return fmt::format(R"(<label>{} <select name="set/{}">{}</select></label>)", escaped(spec.label),
                       escaped(spec.key), options);
}

std::string spoken_settings(const Ui& ui) {
    const Settings& settings = ui.session->settings();
    std::string html;
    if (ui.display.embedding) {
        for (const std::string& key : ui.display.embedding->controls) {
            if (settings.has(key)) html += spoken_setting(settings.spec(key), settings.get(key));
        }
    } else if (!ui.session->shows_slide()) {
        for (const SettingSpec& spec : numbered_controls(ui))
            html += spoken_setting(spec, settings.get(spec.key));
    }
    return html;
}

std::string spoken_commands(Ui& ui) {
    const Session& session = *ui.session;
    std::string html;
    if (ui.log.items.contains("exercise/guess")) html += spoken_field("guess/", "Your prediction", "");
    for (const auto& [id, label] : ui.log.card_buttons) html += spoken_button("widget/" + id, label);
    if (session.is_hidden) html += spoken_button("command/hide", "Reveal");
    if (const SettingSpec* timeline = timeline_of(session.settings());
        timeline != nullptr && ui.log.items.contains(timeline->key))
        html += spoken_button("command/back", "Step back") + spoken_button("command/forward", "Step forward");
    if (const TourPtr& tour = session.tour()) {
        if (session.step_number() > 0) html += spoken_button("command/previous", "Previous step");
        if (session.step_number() + 1 < tour->steps.size())
            html += spoken_button("command/next", "Next step");
    } else {
        for (const Preset& preset : session.state().lesson->presets)
            html += spoken_button("preset/" + preset.name, "Try " + preset.label);
        html += spoken_button("command/pin", session.state().pin ? "Unpin" : "Pin this result to compare") +
                spoken_button("command/exercises", "Exercises");
    }
    return html + spoken_button("command/reset", "Reset") + spoken_button("command/copy_link", "Copy link") +
           spoken_button("command/share", "Share") + spoken_button("command/save_as", "Save a figure") +
           spoken_button("command/glossary", "Glossary") + spoken_button("command/keys", "Keys");
}

std::string spoken_dialog(const Ui& ui, const DialogLog& dialog) {
    std::string html = element("h2", dialog.title) + spoken_button("widget/" + dialog.id + "/close", "Close");
    if (ui.log.items.contains("terms/words")) html += spoken_field("term/", "Search for a term", "");
    for (const DialogPart& part : dialog.parts) {
        if (part.kind != DialogPart::Kind::button) {
            html += element(part.kind == DialogPart::Kind::heading ? "h3" : "p", part.text);
        } else if (!part.text.empty()) {
            html += spoken_button("widget/" + part.id, part.text, part.is_selected);
        }
    }
    return html;
}

std::string spoken_course() {
    std::string html;
    const auto add = [&](const char* key, const std::string& name, const std::string& label) {
        html += fmt::format(R"(<a href="#{}={}">{}</a>)", key, escaped(name), escaped(label));
    };
    for (const Lesson* lesson : course_order()) add("lesson", lesson->name, lesson->menu_label);
    for (const std::string& tour : shipped_tours()) add("tour", tour, "Tour: " + replaced(tour, "_", " "));
    return R"(<nav aria-label="Lessons and tours">)" + html + "</nav>";
}

}  // namespace

SpokenPage spoken_page(Ui& ui) {
    const Session& session = *ui.session;
    const Step* step = session.step_on_screen();
    SpokenPage page{.title = step != nullptr ? step->heading() : session.state().lesson->question,
                    .controls = spoken_settings(ui)};
    const bool is_slide = step != nullptr && step->slide;
    page.text =
        element("h1", page.title) + (is_slide ? spoken_slide(*step, *step->slide) : spoken_lesson(ui));
    static const std::string course_links = spoken_course();
    if (!ui.display.embedding) page.controls += spoken_commands(ui) + course_links;
    page.status = !session.message.text.empty() ? session.message.text
                  : !ui.log.card_texts.empty()  ? join(ui.log.card_texts, " ")
                  : is_slide                    ? page.title
                                                : join(spoken_results(ui.shown), " ");
    ui.make_current();
    if (const DialogLog* dialog = open_dialog()) {
        page.dialog = dialog->title;
        page.controls = spoken_dialog(ui, *dialog);
    }
    return page;
}

void use_spoken_control(Ui& ui, const std::string& name, const std::string& value) {
    Session& session = *ui.session;
    const std::string kind = name.substr(0, name.find('/'));
    const std::string id = name.substr(name.find('/') + 1);
    session.attempt([&] {
        if (kind == "set") session.set({{id, value}});
        if (kind == "guess") session.continue_exercise(value);
        if (kind == "preset") session.apply(session.state().lesson->preset(id));
        if (kind == "command") run_command(ui, id);
        if (kind == "term") ui.interaction.term_to_show = value;
        if (kind == "widget") ui.activate(id);
    });
}

}  // namespace wg
