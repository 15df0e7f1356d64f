#include "core/files.h"
#include "core/hash.h"
#include "core/text.h"
#include "d3d12/runtime.h"
#include "devices/device.h"
#include "platform/system.h"

namespace wg::d3d {
namespace {

// shaders/dxbc/generate notes the hash of all that it read and wrote, in lines of "XXH3_HASH  NAME".
void require_in_step(const std::string& name, std::string_view bytes, const std::string& hashes) {
    if (hashes.find(fmt::format("XXH3_{:016x}  {}\n", hash_text(bytes), name)) != std::string::npos) return;
    throw DeviceError("{} has changed since the DXBC was generated. Run shaders/dxbc/generate.", name);
}

void require_sources_in_step(const Sources& sources, const std::string& file, const std::string& hashes) {
    require_in_step(file, sources.at(file), hashes);
    for (const std::string& line : split(sources.at(file), '\n')) {
        if (const auto included = included_by(line)) require_sources_in_step(sources, *included, hashes);
    }
}

}  // namespace

std::string generated_bytecode(const Sources& sources, const std::string& file, const Defines& defines) {
    const std::filesystem::path folder = data_path("shaders/dxbc");
    const std::string hashes = normalized_text(read_file(folder / "hashes.txt", "list"));
    require_sources_in_step(sources, file, hashes);
    std::string name = file.substr(0, file.find('.'));
    for (const auto& [define, value] : defines) name += "." + define;
    name += ".dxbc";
    if (hashes.find(" " + name + "\n") == std::string::npos)
        throw Missed(
            {"This shader needs Microsoft's HLSL compiler: vkd3d's has no conservative depth and no "
             "SV_Coverage."});
    std::string code = read_file(folder / name, "shader");
    require_in_step(name, code, hashes);
    return code;
}

}  // namespace wg::d3d
