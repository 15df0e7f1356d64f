#include "prebuilt/code_formats.h"

#include <nlohmann/json.hpp>

#include "core/lookup.h"
#include "core/text.h"
#include "instrument/ptx_paths.h"
#include "platform/system.h"
#include "requests/wire/compression.h"
#include "runtime/saved_launches.h"

namespace wg {
namespace {

using Json = nlohmann::json;

// An example's code and findings name its file, which has another path in the page and in each installation.
constexpr std::string_view stored_examples = "/share/warpglass/assets/examples/";

std::string local_examples() {
    return (real_path(data_path("assets/examples")) / "").string();
}

std::string with_page_paths(std::string_view text) {
    return replaced(text, local_examples(), stored_examples);
}

std::string ptx_with_local_paths(std::string_view ptx) {
    return replaced(ptx, stored_examples, ptx_escaped(local_examples()));
}

std::string json_with_local_paths(std::string_view json) {
    return replaced(json, stored_examples, replaced(replaced(local_examples(), "\\", "\\\\"), "\"", "\\\""));
}

Json json_of(const OrReason<std::string>& text) {
    return text ? Json{{"text", *text}} : Json{{"reason", text.reason}};
}

void read_json(const Json& json, OrReason<std::string>& text) {
    if (json.contains("text")) text.value = json["text"].get<std::string>();
    text.reason = json.value("reason", "");
}

Json json_of(const OrReason<CodeReport>& report) {
    if (!report) return {{"reason", report.reason}};
    return {{"compiler", report->provenance.device},
            {"counts", std::array{report->registers, report->stack_bytes, report->spill_store_bytes,
                                  report->spill_load_bytes, report->shared_bytes}},
            {"ptx", report->ptx},
            {"sass", json_of(report->sass)}};
}

// The compiler ran when the page was built, so its figures are recorded ones.
void read_json(const Json& json, OrReason<CodeReport>& report) {
    report.reason = json.value("reason", "");
    if (json.contains("reason")) return;
    const auto [registers, stack, stores, loads, shared] = json["counts"].get<std::array<int, 5>>();
    report.value = {
        {Source::recorded, json["compiler"]}, registers, stack, stores, loads, shared, json["ptx"]};
    read_json(json["sass"], report.value->sass);
}

Json json_of(const CompiledSource& compiled) {
    const CompilerOutput& code = compiled.code;
    return {{"id", compiled.id},
            {"errors", compiled.errors},
            {"compiler", code.compiler},
            {"architecture", code.architecture},
            {"ptx", with_page_paths(code.ptx)},
            {"debug_ptx", with_page_paths(code.debug_ptx)},
            {"log", code.log},
            {"library_folders", compiled.library_folders},
            {"has_main", compiled.has_main},
            {"link_errors", compiled.link_errors},
            {"registers", compiled.registers}};
}

void read_json(const Json& json, CompiledSource& compiled) {
    json["errors"].get_to(compiled.errors);
    if (compiled.errors.empty())
        compiled = read_compiled({json["compiler"], json["architecture"],
                                  ptx_with_local_paths(json["ptx"].get<std::string>()),
                                  ptx_with_local_paths(json["debug_ptx"].get<std::string>()), json["log"]});
    for (auto& kernel : compiled.kernels) kernel.report.provenance.source = Source::recorded;
    json["id"].get_to(compiled.id);
    json["library_folders"].get_to(compiled.library_folders);
    json["has_main"].get_to(compiled.has_main);
    json["link_errors"].get_to(compiled.link_errors);
    json["registers"].get_to(compiled.registers);
}

Json json_of(const ProgramRun& run) {
    Json json{{"launch_count", run.launch_count}, {"output", run.output},
              {"refusal", run.refusal},           {"notes", run.notes},
              {"launches", Json::array()},        {"saved", Json::array()},
              {"host_mistakes", Json::array()}};
    for (const auto& launched : run.launches)
        json["launches"].push_back(with_page_paths(runtime::encode(*launched)));
    for (const auto& [number, saved] : run.saved) {
        ptx::SavedLaunch moved = *saved;
        for (std::string& module : moved.modules) module = with_page_paths(module);
        for (std::string& module : moved.debug_modules) module = with_page_paths(module);
        const std::string bytes = runtime::encode_launch(moved);
        json["saved"].push_back(
            {number, Json::binary(Bytes(bytes.begin(), bytes.end())), moved.debug_modules});
    }
    for (const HostMistake& mistake : run.host_mistakes)
        json["host_mistakes"].push_back(
            {with_page_paths(mistake.place.file), mistake.place.line, mistake.text});
    return json;
}

void read_json(const Json& json, ProgramRun& run) {
    json["launch_count"].get_to(run.launch_count);
    json["output"].get_to(run.output);
    json["refusal"].get_to(run.refusal);
    json["notes"].get_to(run.notes);
    for (const Json& line : json["launches"]) {
        run.launches.push_back(std::make_shared<const runtime::Launched>(std::get<runtime::Launched>(
            runtime::decode_message(json_with_local_paths(line.get<std::string>())).value())));
    }
    for (const Json& each : json["saved"]) {
        ptx::SavedLaunch saved = runtime::decode_launch(chars_of(each[1].get_binary()));
        each[2].get_to(saved.debug_modules);
        for (std::string& module : saved.modules) module = ptx_with_local_paths(module);
        for (std::string& module : saved.debug_modules) module = ptx_with_local_paths(module);
        run.saved[each[0]] = std::make_shared<const ptx::SavedLaunch>(std::move(saved));
    }
    for (const Json& each : json["host_mistakes"])
        run.host_mistakes.push_back(
            {{replaced(each[0].get<std::string>(), stored_examples, local_examples()), each[1]}, each[2]});
}

}  // namespace

template <class Value>
std::string packed_code(const Value& value) {
    std::string bytes;
    Json::to_cbor(json_of(value), bytes);
    return bytes;
}

template <class Value>
Value unpacked_code(std::string_view bytes) {
    Value value;
    read_json(Json::from_cbor(bytes), value);
    return value;
}

template std::string packed_code(const OrReason<std::string>&);
template std::string packed_code(const OrReason<CodeReport>&);
template std::string packed_code(const CompiledSource&);
template std::string packed_code(const ProgramRun&);
template OrReason<std::string> unpacked_code(std::string_view);
template OrReason<CodeReport> unpacked_code(std::string_view);
template CompiledSource unpacked_code(std::string_view);
template ProgramRun unpacked_code(std::string_view);

}  // namespace wg
