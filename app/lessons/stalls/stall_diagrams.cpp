#include "lessons/stalls/stall_diagrams.h"

#include <fmt/format.h>

#include <numeric>

#include "core/text.h"
#include "lessons/shared/warp_inspector.h"
#include "view/palette.h"

namespace wg {
namespace {

Color color_of(WarpState state) {
    constexpr std::array<uint32_t, warp_states> colors{0x19C98F, 0xC0C7D2, 0x2F66B0, 0xD55E00,
                                                       0xE69F00, 0xF0E442, 0xCC79A7, 0x9C6B4E,
                                                       0x7B61D9, 0x8FE3F0, 0x555D6B};
    return rgb(colors.at(static_cast<size_t>(state)));
}

double sum_of(const StateCounts& counts) {
    return std::accumulate(counts.begin(), counts.end(), 0.0);
}

// A count of `whole` samples fills the box's width.
void add_split_bar(Diagram& diagram, Box box, const StateCounts& counts, double whole,
                   const Assignments& on_click = {}) {
    for (size_t i = 0; i < warp_states; ++i) {
        if (counts[i] <= 0) continue;
        const auto state = static_cast<WarpState>(i);
        const auto width = static_cast<float>(box.width * counts[i] / whole);
        const std::string share = fmt::format("{:.0f}%", 100 * counts[i] / whole);
        diagram.add({.box = {box.x, box.y, width, box.height},
                     .fill = color_of(state),
                     .text = width > 2.4F * std::min(box.height, 22.0F) ? share : "",
                     .text_paint = text_color_on(color_of(state)),
                     .text_size = std::min(box.height, 22.0F),
                     .tooltip = fmt::format("{}: {}", name_of(state).label, share),
                     .on_click = on_click,
                     .text_is_optional = true});
        box.x += width;
    }
}

// One line of the cycle diagram.
struct CycleRow {
    Diagram& diagram;
    int first;  // the page's first cycle; `end` is one past the last cycle that has run
    int end;
    float cell;

    static constexpr float left = 86;

    Box box(int cycle, int cycles, float y, float height) const {
        return {left + cell * (cycle - first), y, cell * cycles - 1, height};
    }

    void add_warp(const Loop& loop, const SchedulerHistory& history, size_t warp, int number, float y,
                  float height) const {
        diagram.add({.box = box(first, cycles_a_page, y, height), .fill = Ink::well});
        for (int cycle = first, run = 1; cycle < end; cycle += run) {
            const WarpCycle& now = history[cycle][warp];
            const bool issues = now.state == WarpState::selected;
            for (run = 1; !issues && cycle + run < end && history[cycle + run][warp].state == now.state;)
                ++run;
            const float margin = issues ? 0 : std::floor(height / 5);
            diagram.add({.box = box(cycle, run, y + margin, height - 2 * margin),
                         .fill = color_of(now.state),
                         .tooltip = fmt::format(
                             "Warp {}, {}: {}", number, loop[now.instruction].text,
                             issues ? "issued" : name_of(now.state).label + " for " + count_of(run, "cycle")),
                         .on_click = {{"cycle", std::to_string(cycle + 1)}}});
        }
    }

    void add_issues(const Loop& loop, const SchedulerHistory& history, float y, float height) const {
        for (int cycle = first; cycle < first + cycles_a_page; ++cycle) {
            const auto issued = std::ranges::find(history[cycle], WarpState::selected, &WarpCycle::state);
            Shape& slot = diagram.add({.box = box(cycle, 1, y, height), .stroke = Ink::faint});
            if (cycle >= end || issued == history[cycle].end()) continue;
            const std::string pipe = loop[issued->instruction].pipe->name;
            slot = {.box = slot.box,
                    .fill = neutral_color,
                    .text = pipe.substr(0, 1),
                    .text_paint = text_color_on(neutral_color),
                    .tooltip = fmt::format("Cycle {}: to the {} pipe", cycle + 1, pipe),
                    .text_is_optional = true};
        }
    }
};

Diagram cycles_in(Point room, float least_pitch, const Loop& loop,
                  const std::vector<SchedulerHistory>& schedulers, int now) {
    constexpr float issue_height = 22;
    const int count = static_cast<int>(schedulers.size());
    float warps = 0;
    for (const SchedulerHistory& history : schedulers) warps += history.front().size();
    const float pitch =
        std::clamp(std::floor((room.y - (issue_height + 12) * count) / warps), least_pitch, room.y / 4);
    Diagram diagram{.id = "cycles", .may_stretch = true};
    const int first = std::max(now - 1, 0) / cycles_a_page * cycles_a_page;
    const CycleRow row{diagram, first, now > 0 ? now : cycles_a_page,
                       (room.x - CycleRow::left) / cycles_a_page};
    float y = 2;
    for (int number = 0; number < count; ++number) {
        const SchedulerHistory& history = schedulers[number];
        for (size_t warp = 0; warp < history.front().size(); ++warp, y += pitch) {
            const int name = static_cast<int>(warp) * count + number;
            diagram.add_text({0, y, CycleRow::left - 8, pitch - 2}, fmt::format("Warp {}", name), Ink::muted,
                             Align::right, std::min(pitch, 23.0F));
            row.add_warp(loop, history, warp, name, y, pitch - 2);
        }
        diagram.add_text({0, y + 1, CycleRow::left - 8, issue_height},
                         count > 1 ? fmt::format("Issue {}", number) : "Issue", Ink::text, Align::right, 23);
        row.add_issues(loop, history, y + 1, issue_height);
        y += issue_height + 12;
    }
    if (now > 0) {
        Box cursor = row.box(now - 1, 1, 0, y - 9);
        diagram.add({.box = {cursor.x - 1, 0, cursor.width + 2, cursor.height},
                     .stroke = Ink::text,
                     .stroke_width = 2});
    }
    const Box axis = row.box(first, cycles_a_page, y - 8, 24);
    diagram.add_text(axis, fmt::format("Cycle {}", first + 1), Ink::muted, Align::left, 21);
    diagram.add_text(axis, std::to_string(first + cycles_a_page), Ink::muted, Align::right, 21);
    diagram.size = {axis.x + axis.width + 2, axis.y + axis.height};
    return diagram;
}

Diagram profile_in(float run_width, float samples_width, const Loop& loop, const Profile& profile) {
    constexpr float top = 32;
    const float samples_left = 240 + run_width + 20;
    const float pitch = std::min(56.0F, std::floor(368.0F / loop.size()));
    const float size = std::min(pitch, 24.0F);
    Diagram diagram{.id = "profile",
                    .size = {samples_left + samples_width, top + pitch * loop.size()},
                    .may_stretch = true};
    for (const auto& [x, title] :
         {std::pair(0.0F, "Instruction"), {240.0F, "Times run"}, {samples_left, "Samples"}})
        diagram.add_text({x, 0, 150, top - 4}, title, Ink::muted, Align::left, 24);
    const StateCounts total = profile.total();
    constexpr auto issued = static_cast<size_t>(WarpState::selected);
    for (size_t i = 0; i < loop.size(); ++i) {
        const float y = top + pitch * i;
        const float height = std::floor(pitch * 0.86F);
        diagram.add_text({0, y, 235, height}, loop[i].text, Ink::text, Align::left, size);
        const double share = profile.samples[i][issued] / total[issued];
        diagram.add({.box = {240, y, run_width, height}, .fill = Ink::well});
        diagram.add({.box = {240, y, static_cast<float>(run_width * share), height}, .fill = Ink::faint});
        diagram.add_text({240, y, run_width - 6, height}, fmt::format("{:.0f}%", 100 * share), Ink::text,
                         Align::right, size);
        diagram.add({.box = {samples_left, y, samples_width, height}, .fill = Ink::well});
        add_split_bar(diagram, {samples_left, y, samples_width, height}, profile.samples[i], sum_of(total));
    }
    return diagram;
}

Diagram kernels_in(float width, float pitch, const std::vector<KernelStalls>& kernels, WarpState chosen) {
    constexpr float left = 196;
    Diagram diagram{.id = "kernels", .size = {left + width + 4, pitch * kernels.size()}, .may_stretch = true};
    for (size_t i = 0; i < kernels.size(); ++i) {
        const auto& [intended, counts] = kernels[i];
        const Assignments choose{{"kernel", name_of(intended).value}};
        Shape& label = diagram.add_text({0, pitch * i + 3, left - 10, pitch - 6}, name_of(intended).label,
                                        intended == chosen ? Ink::text : Ink::muted, Align::right, 24);
        label.on_click = choose;
        label.tag = static_cast<int>(i);
        const Box bar{left, pitch * i + 4, width, pitch - 8};
        diagram.add({.box = bar, .fill = Ink::well});
        if (counts) add_split_bar(diagram, bar, *counts, sum_of(*counts), choose);
        if (intended == chosen)
            diagram.add({.box = {bar.x - 3, bar.y - 3, bar.width + 6, bar.height + 6},
                         .stroke = Ink::text,
                         .stroke_width = 2,
                         .rounding = 3});
    }
    return diagram;
}

}  // namespace

const Choice& name_of(WarpState state) {
    static const std::array<Choice, warp_states> names{{{"selected", "Issuing"},
                                                        {"not_selected", "Not selected"},
                                                        {"wait", "Wait"},
                                                        {"long_scoreboard", "Long scoreboard"},
                                                        {"short_scoreboard", "Short scoreboard"},
                                                        {"math_pipe_throttle", "Math pipe throttle"},
                                                        {"mio_throttle", "MIO throttle"},
                                                        {"tex_throttle", "TEX throttle"},
                                                        {"barrier", "Barrier"},
                                                        {"branch_resolving", "Branch resolving"},
                                                        {"other", "Other"}}};
    return names.at(static_cast<size_t>(state));
}

WarpState largest_stall(const StateCounts& counts) {
    const auto largest = std::max_element(counts.begin() + 1, counts.end());
    return *largest > 0 ? static_cast<WarpState>(largest - counts.begin()) : WarpState::selected;
}

double share_of(const StateCounts& counts, WarpState state) {
    return counts.at(static_cast<size_t>(state)) / sum_of(counts);
}

Legend state_legend(const std::vector<StateCounts>& all) {
    Legend legend;
    for (size_t i = 0; i < warp_states; ++i) {
        const auto state = static_cast<WarpState>(i);
        if (std::ranges::any_of(all,
                                [&](const StateCounts& counts) { return share_of(counts, state) >= 0.01; }))
            legend.swatches.push_back({color_of(state), name_of(state).label});
    }
    return legend;
}

Diagram loop_diagram(const Loop& loop, const std::vector<SchedulerHistory>& schedulers, int now) {
    const float pitch = loop.size() > 8 ? 18 : 26;
    Diagram diagram{"loop", {card_width, pitch * loop.size()}};
    for (size_t i = 0; i < loop.size(); ++i) {
        diagram.add_text({0, pitch * i, 42, pitch}, loop[i].pipe->name, Ink::muted, Align::left, 18);
        diagram.add_text({44, pitch * i, 140, pitch}, loop[i].text, Ink::text, Align::left, 18);
        std::vector<WarpState> here;
        for (size_t number = 0; now > 0 && number < schedulers.size(); ++number) {
            for (const WarpCycle& warp : schedulers[number][now - 1]) {
                if (warp.instruction == i) here.push_back(warp.state);
            }
        }
        std::ranges::sort(here);
        const float step = std::min(16.0F, 94.0F / std::max<size_t>(here.size(), 1));
        for (size_t k = 0; k < here.size(); ++k)
            diagram.add({.box = {186 + step * k, pitch * (i + 0.5F) - 7, 0.85F * step, 14},
                         .fill = color_of(here[k]),
                         .rounding = 2,
                         .tooltip = name_of(here[k]).label});
    }
    return diagram;
}

Diagram cycle_diagram(const Loop& loop, const std::vector<SchedulerHistory>& schedulers, int now) {
    return with_compact(cycles_in({710, 440}, 1, loop, schedulers, now),
                        cycles_in({compact_width - 20, 220}, 20, loop, schedulers, now));
}

Diagram profile_diagram(const Loop& loop, const Profile& profile) {
    return with_compact(profile_in(140, 380, loop, profile), profile_in(96, 184, loop, profile));
}

Diagram kernel_stalls_diagram(const std::vector<KernelStalls>& kernels, WarpState chosen) {
    return with_compact(kernels_in(480, 52, kernels, chosen), kernels_in(340, 36, kernels, chosen));
}

}  // namespace wg
