#include "scene/import/import.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "scene/import/bytes.h"
#include "scene/import/finish.h"
#include "scene/import/model_text.h"
#include "scene/import/readers.h"

namespace wg {
namespace {

using namespace importing;

RawMesh read_mesh(const std::filesystem::path& path, std::string bytes, Progress& progress) {
    constexpr size_t largest_stand_in = 200;
    if (bytes.size() <= largest_stand_in) {
        const std::string text = model_text(bytes);
        if (is_padding(trim(text))) throw InputError("the file is empty");
        if (text.starts_with("version https://git-lfs"))
            throw InputError("it is a Git LFS pointer, not the model itself; 'git lfs pull' fetches that");
    }
    const std::string extension = lower_case_extension(path);
    if (extension == ".obj") return read_obj(std::move(bytes), path.parent_path(), progress);
    if (extension == ".ply") return read_ply(std::move(bytes), progress);
    if (extension == ".stl") return read_stl(bytes, progress);
    if (extension == ".fbx") return read_fbx(std::move(bytes), path.parent_path(), progress);
    return read_gltf(std::move(bytes), path.parent_path(), progress);
}

std::string with_remedy(std::string_view cause) {
    if (cause.ends_with('.')) cause.remove_suffix(1);
    return fmt::format("{}. Correct the file or export it again.", cause);
}

}  // namespace

ImportedModel import_model(const std::filesystem::path& path) {
    const std::string name = path.filename().string();
    Progress progress("Reading " + name);
    progress.reach(0, 1);
    std::string bytes = read_file(path, "model", most_model_megabytes);
    if (!is_model_file(path))
        throw InputError("'{}' is not a model. Export it as {}.", path.string(), model_formats);
    try {
        // A separate statement, so that the file's bytes are freed before the next stage.
        RawMesh raw = read_mesh(path, std::move(bytes), progress);
        return finish_model(std::move(raw), name);
    } catch (const ModelLineError& error) {
        throw InputError("{}:{}: {}", path.string(), error.line, with_remedy(error.what()));
    } catch (const InputError& error) {
        throw InputError("Cannot read the model '{}': {}", path.string(), with_remedy(error.what()));
    }
}

}  // namespace wg
