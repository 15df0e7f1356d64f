#include "documents/link.h"

#include <charconv>

#include "core/text.h"
#include "devices/recording/recorded_device.h"
#include "documents/course.h"
#include "documents/exercise_file.h"
#include "lessons/catalogue.h"
#include "platform/browser.h"
#include "view/markup.h"

namespace wg {
namespace {

constexpr size_t longest_link = 8000;
constexpr std::string_view pin_prefix = "pin.";

// A link that names no device shows what the window starts with.
DeviceChoice usual_devices() {
    return {parse_graphics("nvidia")};
}

// These pass text to the compiler, or run a program's main.
bool is_for_own_code(const Settings& settings, std::string_view key) {
    return settings.code_spec() != nullptr &&
           (key == "template" || key == "include" || key == "argv" || key == "from_main" || key == "entry");
}

bool is_own_recording(const DeviceName& name) {
    return name.kind == DeviceKind::recorded && std::ranges::count(shipped_recordings(), name.detail) == 0;
}

std::string percent_encoded(std::string_view text) {
    std::string encoded;
    for (const unsigned char byte : text) {
        const bool is_plain = (byte < 0x80 && std::isalnum(byte) != 0) ||
                              std::string_view("-._,:/").find(byte) != std::string_view::npos;
        encoded += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", byte);
    }
    return encoded;
}

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (size_t at = 0; at < text.size(); ++at) {
        auto byte = static_cast<unsigned char>(text[at]);
        if (byte == '%') {
            const std::string digits(text.substr(at + 1, 2));
            const char* start = digits.c_str();
            if (std::from_chars(start, start + digits.size(), byte, 16).ptr != start + 2)
                throw InputError("In '{}', a % must be followed by two hex digits. Write a % itself as %25.",
                                 printable(std::string(text)));
            at += 2;
        }
        if (byte < ' ' || byte == 0x7F) throw InputError("It contains a control character.");
        decoded += static_cast<char>(byte);
    }
    return decoded;
}

// A link's KEY=VALUE parts. Each is removed as it is read, which leaves the settings.
class LinkParts {
public:
    explicit LinkParts(std::string_view fragment) {
        // An address that is copied out of HTML has its & escaped.
        for (const std::string& part : split(replaced(fragment, "&amp;", "&"), '&')) {
            if (part.empty()) continue;
            const size_t equals = std::min(part.find('='), part.size());
            const std::string key = lower_case(percent_decoded(part.substr(0, equals)));
            if (!parts_.emplace(key, percent_decoded(part.substr(std::min(equals + 1, part.size())))).second)
                throw InputError("It gives '{}' twice.", key);
        }
    }

    bool empty() const { return parts_.empty(); }

    std::optional<std::string> take(const std::string& key) {
        auto part = parts_.extract(key);
        return part ? std::optional(std::move(part.mapped())) : std::nullopt;
    }

    // A key with no value means "on".
    std::optional<bool> take_switch(const std::string& key) {
        const std::optional<std::string> value = take(key);
        if (!value) return std::nullopt;
        return value->empty() || setting_types::parsed(setting_types::toggle(), key, *value);
    }

    Assignments take_all(std::string_view prefix) {
        Assignments taken;
        std::erase_if(parts_, [&](const auto& part) {
            return part.first.starts_with(prefix) &&
                   taken.emplace(part.first.substr(prefix.size()), part.second).second;
        });
        return taken;
    }

private:
    Assignments parts_;
};

const Lesson& linked_lesson(const std::string& name) {
    const Lesson* lesson = find_lesson(lower_case(name));
    if (lesson == nullptr)
        throw InputError("There is no lesson '{}'. The lessons are: {}.", name, lesson_names());
    return *lesson;
}

// `place` is NAME, or NAME/STEP.
Document linked_step(const std::string& place, bool is_exercise) {
    const size_t slash = std::min(place.find('/'), place.size());
    const std::string name = place.substr(0, slash);
    if (!is_exercise && std::ranges::count(shipped_tours(), name) == 0)
        throw InputError("There is no tour '{}'. The tours are: {}.", name, join(shipped_tours(), ", "));
    const TourPtr tour =
        is_exercise ? exercises_of(linked_lesson(name)) : std::make_shared<const Tour>(read_tour(name));
    if (!tour) throw InputError("The lesson '{}' has no exercises.", name);
    std::vector<std::string> names;
    for (const Step& step : tour->steps) {
        if (slash == place.size() || step.name == place.substr(slash + 1))
            return {with_devices(step.state, usual_devices()), tour, names.size()};
        names.push_back(step.name);
    }
    throw InputError("'{}' has no {} '{}'. It has: {}.", name, is_exercise ? "exercise" : "step",
                     place.substr(slash + 1), join(names, ", "));
}

DeviceName linked_device(const DeviceName& name) {
    if (name.is_live() || is_own_recording(name))
        throw InputError(
            "It chooses the device '{}', but a link can choose only the model or a recording that "
            "comes with Warpglass.",
            name.text);
    return name;
}

void apply_linked(const Assignments& changes, Settings& settings, DeviceChoice& devices) {
    for (const auto& [key, value] : changes) {
        if (key == "graphics") {
            devices.graphics = linked_device(parse_graphics(value));
        } else if (key == "compute") {
            devices.compute = linked_device(parse_compute(value));
        } else if (is_for_own_code(settings, key)) {
            throw InputError("It sets '{}', which is for your own code. A link cannot set that.", key);
        } else {
            settings.set(key, value);
            if (settings.spec(key).names_file(settings.get(key)))
                throw InputError("It names the file '{}', but a link cannot open files.", value);
        }
    }
}

std::vector<std::string> listed_in(const std::string& value, char separator) {
    std::vector<std::string> items = split(value, separator);
    std::erase(items, "");
    return items;
}

LinkOptions read_link_options(LinkParts& parts, const Document& document, const Step* step) {
    LinkOptions options{
        .presents = parts.take_switch("present").value_or(false),
        .explains = parts.take_switch("why").value_or(false),
        .is_hidden = parts.take_switch("predict").value_or(step != nullptr && !step->question.empty()),
        .beside = step != nullptr ? step->beside : Beside::metrics,
        .shows_step = step != nullptr || !document.tour,
        .missing_files = listed_in(parts.take("without").value_or(""), '/')};
    if (const auto beside = parts.take("beside"))
        options.beside = setting_types::parsed(beside_setting(), "beside", *beside);
    const std::optional<std::string> controls = parts.take("embed");
    const std::optional<std::string> theme = parts.take("theme");
    if (theme && !controls)
        throw InputError("'theme' needs 'embed'. The whole page uses its reader's theme.");
    if (!controls) return options;
    if (document.tour) throw InputError("Only a lesson can be embedded. Name one with 'lesson='.");
    Embedding& embedding = options.embedding.emplace();
    for (const std::string& key : listed_in(*controls, ','))
        embedding.controls.push_back(document.state.settings.spec(lower_case(trim(key))).key);
    if (theme) embedding.theme = setting_types::parsed(theme_setting(), "theme", *theme);
    return options;
}

Document read_link_parts(LinkParts parts) {
    if (const std::optional<std::string> exercise = parts.take("exercise")) {
        Document document = linked_step(*exercise, true);
        document.link = {.presents = parts.take_switch("present").value_or(false),
                         .explains = parts.take_switch("why").value_or(false)};
        if (!parts.empty())
            throw InputError("An exercise has its own settings, so remove '{}'.",
                             describe(parts.take_all("")));
        return document;
    }
    Document document{opening_state(*course_order().front(), usual_devices())};
    const bool is_empty = parts.empty();
    if (const auto tour = parts.take("tour")) document = linked_step(*tour, false);
    const std::optional<std::string> lesson = parts.take("lesson");
    if (!lesson && !document.tour && !is_empty)
        throw InputError("It names no lesson. A link looks like index.html#lesson=banks&padding=1.");
    State& state = document.state;
    if (lesson) state = opening_state(linked_lesson(*lesson), usual_devices());
    if (const auto preset = parts.take("preset"))
        state.settings.set(state.lesson->preset(lower_case(*preset)).settings);
    document.link = read_link_options(
        parts, document, document.tour && !lesson ? &document.tour->steps[document.step] : nullptr);
    const std::optional<bool> is_pinned = parts.take_switch("pin");
    const Assignments pinned = parts.take_all(pin_prefix);
    apply_linked(parts.take_all(""), state.settings, state.devices);
    if (is_pinned.value_or(!pinned.empty())) {
        Pin& pin = state.pin.emplace(Pin{state.settings, state.devices});
        apply_linked(pinned, pin.settings, pin.devices);
    } else if (is_pinned) {
        state.pin.reset();
    }
    return document;
}

class LinkWriter {
public:
    explicit LinkWriter(const Document& document) : options_(document.link.value_or(LinkOptions())) {
        const Step* step = add_step(document);
        // A link with the student's settings could hand the solution to others.
        if (step == nullptr || !step->exercise) add_state(document.state, step);
        if (options_.presents) parts_.emplace_back("present");
        if (options_.explains) parts_.emplace_back("why");
        if (!files_.empty()) add("without", join(files_, "/"));
        if (!options_.embedding) return;
        const std::vector<std::string>& controls = options_.embedding->controls;
        controls.empty() ? void(parts_.emplace_back("embed")) : add("embed", join(controls, ","));
        if (const std::optional<ThemeKind> theme = options_.embedding->theme)
            add("theme", theme_setting().print(*theme));
    }

    WrittenLink link() const { return {"#" + join(parts_, "&"), left_out_}; }

private:
    void add(std::string_view key, std::string_view value) {
        parts_.push_back(fmt::format("{}={}", key, percent_encoded(value)));
    }

    void leave_out(const std::string& what) {
        if (std::ranges::count(left_out_, what) == 0) left_out_.push_back(what);
    }

    void leave_out_file(const std::filesystem::path& file) {
        const std::string name = printable(file.filename().string());
        if (std::ranges::count(files_, name) == 0) files_.push_back(name);
        leave_out(fmt::format("your file '{}'", name));
    }

    // Returns the step that the rest of the link is relative to, if there is one.
    const Step* add_step(const Document& document) {
        if (!document.tour || options_.embedding) return nullptr;
        const Tour& tour = *document.tour;
        if (!is_shipped(tour) && !is_shipped_exercises(tour)) {
            leave_out_file(tour.file);
            return nullptr;
        }
        const Step& step = tour.steps.at(document.step);
        add(step.exercise ? "exercise" : "tour", tour.file.stem().string() + "/" + step.name);
        return step.exercise || (options_.shows_step && step.state.lesson == document.state.lesson) ? &step
                                                                                                    : nullptr;
    }

    void keep_shareable(const Lesson& lesson, Settings& settings, DeviceChoice& devices) {
        for (const SettingSpec& spec : lesson.defaults.specs()) {
            const std::string value = settings.get(spec.key);
            if (spec.names_file(value)) {
                leave_out_file(value);
                settings = with_changes(lesson, settings, {{spec.key, spec.default_value}});
            } else if (is_for_own_code(settings, spec.key) && value != spec.default_value) {
                leave_out(fmt::format("the setting '{}'", spec.key));
                settings.set(spec.key, spec.default_value);
            }
        }
        for (DeviceName DeviceChoice::* role : {&DeviceChoice::graphics, &DeviceChoice::compute}) {
            DeviceName& name = devices.*role;
            if (name.is_live()) leave_out(fmt::format("your {} device", name.api()));
            if (is_own_recording(name)) leave_out_file(name.detail);
            if (name.is_live() || is_own_recording(name)) name = usual_devices().*role;
        }
    }

    void add_changes(const std::string& prefix, const Pin& from, const Pin& to) {
        for (const SettingSpec& spec : to.settings.specs()) {
            if (from.settings.get(spec.key) != to.settings.get(spec.key))
                add(prefix + spec.key, to.settings.get(spec.key));
        }
        if (from.devices.graphics != to.devices.graphics) add(prefix + "graphics", to.devices.graphics.text);
        if (from.devices.compute != to.devices.compute) add(prefix + "compute", to.devices.compute.text);
    }

    void add_state(State state, const Step* step) {
        if (compares_with_own_gpu(state)) state.pin.reset();
        keep_shareable(*state.lesson, state.settings, state.devices);
        if (state.pin) keep_shareable(*state.lesson, state.pin->settings, state.pin->devices);
        if (step == nullptr) add("lesson", state.lesson->name);
        const State start =
            with_devices(step != nullptr ? step->state : opening_state(*state.lesson), usual_devices());
        const Pin now{state.settings, state.devices};
        add_changes("", {start.settings, start.devices}, now);
        if (state.pin != start.pin) {
            if (state.pin) add_changes(std::string(pin_prefix), now, *state.pin);
            if (!state.pin || *state.pin == now) add("pin", state.pin ? "on" : "off");
        }
        if (options_.is_hidden != (step != nullptr && !step->question.empty()))
            add("predict", options_.is_hidden ? "on" : "off");
        if (options_.beside != (step != nullptr ? step->beside : Beside::metrics))
            add("beside", beside_setting().print(options_.beside));
    }

    LinkOptions options_;
    std::vector<std::string> parts_;
    std::vector<std::string> left_out_;
    std::vector<std::string> files_;
};

}  // namespace

bool is_link(std::string_view text) {
    const std::string lower = lower_case(trim(text));
    const auto starts_with = [&](const char* start) { return lower.starts_with(start); };
    const auto has_first_key = [&](const std::string& key) {
        return lower.starts_with(key) || lower.find(".html" + key) != std::string::npos;
    };
    return std::ranges::any_of(std::array{"http://", "https://", "file://"}, starts_with) ||
           std::ranges::any_of(std::array{"#lesson=", "#tour=", "#exercise="}, has_first_key);
}

Document read_link(std::string_view link) {
    try {
        link = trim(link);
        if (link.size() > longest_link)
            throw InputError("It is longer than {} characters.", with_commas(longest_link));
        if (link.find('#') == std::string_view::npos)
            throw InputError("It has no #. A link looks like index.html#lesson=banks&padding=1.");
        return read_link_parts(LinkParts(link.substr(link.find('#') + 1)));
    } catch (const InputError& error) {
        throw InputError("Cannot open this link. {}", error.what());
    }
}

std::string WrittenLink::caveat() const {
    return left_out.empty() ? ""
                            : fmt::format("A link cannot hold {}, so it shows the lesson without {}.",
                                          join(left_out, " or "), left_out.size() == 1 ? "that" : "those");
}

WrittenLink write_link(const Document& document) {
    Document shown = document;
    if (document.link && document.link->embedding) shown.link = {.embedding = document.link->embedding};
    return LinkWriter(shown).link();
}

std::string page_address(std::string_view typed) {
    typed = trim(typed);
    std::string address(typed.substr(0, typed.find('#')));
    if (!is_web_address(address) || address.ends_with("://")) {
        throw InputError(
            "'{}' is not a web address. Copy the page's from your browser: it starts with https:// or "
            "http://.",
            printable(address));
    }
    return address;
}

std::string iframe_of(const std::string& link, const Lesson& lesson) {
    return fmt::format(
        R"(<iframe src="{}" title="{}" width="100%" height="520" style="border:0" loading="lazy"></iframe>)",
        escaped(link), escaped(lesson.question));
}

}  // namespace wg
