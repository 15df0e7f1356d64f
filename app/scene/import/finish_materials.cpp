#include "scene/import/finish_materials.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "core/text.h"
#include "scene/import/model_text.h"
#include "scene/import/textures.h"

namespace wg::importing {
namespace {

auto fields_of(const SurfaceMaterial& each) {
    return std::tuple(each.color.r, each.color.g, each.color.b, each.color.a, each.texture, each.alpha_mode,
                      each.alpha_cutoff, each.is_double_sided);
}

// Also removes NaNs. It resets what the alpha mode ignores, so that more materials are equal.
SurfaceMaterial in_range(SurfaceMaterial material) {
    for (int i = 0; i < 4; ++i) material.color[i] = std::fmax(std::fmin(material.color[i], 1.0F), 0.0F);
    if (material.alpha_mode == AlphaMode::opaque) material.color.a = 1;
    material.alpha_cutoff = material.alpha_mode == AlphaMode::mask
                                ? std::fmin(std::fmax(material.alpha_cutoff, 0.0F), 2.0F)
                                : SurfaceMaterial().alpha_cutoff;
    return material;
}

bool has_holes(const Image& image) {
    const auto is_clear = [](Color texel) { return texel.a < 128; };
    return std::ranges::any_of(image.values, is_clear) && !std::ranges::all_of(image.values, is_clear);
}

// Moves the textures into `textures`, and returns the index of each recipe that gave one.
std::map<TextureRecipe, int> add_textures(RawMesh& raw, const std::set<int>& used,
                                          std::vector<Texture>& textures, Progress& progress) {
    std::set<TextureRecipe> distinct;
    for (const int number : used) {
        if (number < 0) continue;
        const TextureRecipe& recipe = raw.materials[number].texture;
        if (recipe.color_image >= 0 || recipe.alpha_image >= 0) distinct.insert(recipe);
    }
    const std::vector<TextureRecipe> recipes(distinct.begin(), distinct.end());
    std::map<TextureRecipe, int> numbers;
    size_t recipe = 0;
    for (std::optional<Texture>& made : make_textures(raw, recipes, progress)) {
        if (made) {
            numbers[recipes[recipe]] = static_cast<int>(textures.size());
            textures.push_back(std::move(*made));
        }
        ++recipe;
    }
    raw.images = {};
    return numbers;
}

void note_texture_faults(RawMesh& raw) {
    constexpr size_t most_named = 4;
    std::vector<std::string> faults = raw.texture_faults;
    if (faults.empty()) return;
    const auto count = std::ssize(faults);
    if (faults.size() > most_named) {
        faults.resize(most_named);
        faults.push_back(fmt::format("{} more cannot be read.", count - most_named));
    }
    raw.notes.insert(
        fmt::format("The model is drawn without {}. {}", count_of(count, "texture"), join(faults, " ")));
}

}  // namespace

FinishedMaterials finish_materials(RawMesh& raw, Progress& progress) {
    std::set<int> used;
    for (const RawRun& run : raw.runs) used.insert(run.material);
    MeshMaterials all;
    const std::map<TextureRecipe, int> textures = add_textures(raw, used, all.textures, progress);
    note_texture_faults(raw);

    FinishedMaterials finished{.uses = std::vector<MaterialUse>(raw.materials.size() + 1)};
    std::map<decltype(fields_of({})), size_t> numbers;
    std::map<int, bool> is_cut_out;  // by texture
    for (const int number : used) {
        const RawMaterial given = number < 0 ? RawMaterial() : raw.materials[number];
        SurfaceMaterial material = in_range(given.surface);
        if (const auto texture = textures.find(given.texture); texture != textures.end())
            material.texture = texture->second;
        if (given.guesses_mask && material.texture >= 0) {
            const auto [known, is_new] = is_cut_out.try_emplace(material.texture);
            if (is_new) known->second = has_holes(all.textures[material.texture].image);
            if (known->second) {
                material.alpha_mode = AlphaMode::mask;
                raw.notes.insert(
                    "A colour texture has transparent texels, and the file does not say what they "
                    "mean. They are discarded, as in an alpha mask.");
            }
        }
        const auto [known, is_new] = numbers.try_emplace(fields_of(material), all.materials.size());
        if (is_new) all.materials.push_back(material);
        finished.uses[number + 1] = {static_cast<float>(known->second), material.texture >= 0,
                                     given.to_image};
    }
    if (numbers.size() > 1 || !numbers.contains(fields_of({}))) finished.materials = share(std::move(all));
    return finished;
}

}  // namespace wg::importing
