#include "scene/import/textures.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/parallel.h"
#include "core/text.h"
#include "scene/halved_image.h"
#include "scene/image_file.h"

namespace wg::importing {
namespace {

struct SourceImage {
    const RawImage* raw = nullptr;
    Extent size;  // 0 by 0 if it cannot be used
    Image image;
    std::string fault;
};

using SourceImages = std::map<int, SourceImage>;

Extent halved_to(Extent size, int side) {
    while (std::max(size.width, size.height) > side) size = halved(size);
    return size;
}

// Calls `read` with the image's bytes. A file's are not kept, because a model's images can fill the memory.
template <class Read>
void read_source(SourceImage& source, const Read& read) {
    try {
        const RawImage& raw = *source.raw;
        read(raw.file.empty() ? raw.bytes : read_file(raw.file, "image", most_image_megabytes));
    } catch (const InputError& error) {
        source.size = {};
        source.fault = printable(error.what());
    }
}

SourceImages measured_sources(const RawMesh& mesh, std::span<const TextureRecipe> recipes) {
    SourceImages sources;
    size_t texels = 0;
    for (const TextureRecipe& recipe : recipes) {
        for (const int number : {recipe.color_image, recipe.alpha_image}) {
            if (number < 0 || sources.contains(number)) continue;
            throw_if_cancelled();
            SourceImage& source = sources[number] = {.raw = &mesh.images[number]};
            read_source(source, [&](std::string_view bytes) {
                source.size = image_size(bytes, source.raw->name);
                if (texels + source.size.area() > most_decoded_texels)
                    throw InputError("The image '{}' is past the limit of {} texels in one model.",
                                     source.raw->name, with_commas(most_decoded_texels));
                texels += source.size.area();
            });
        }
    }
    return sources;
}

// Returns the longest side at which all the textures fit in the limit.
int side_that_fits(const SourceImages& sources, std::span<const TextureRecipe> recipes) {
    for (int side = largest_kept_side;; side /= 2) {
        const auto area = [&](int image) {
            return image < 0 ? 0 : halved_to(sources.at(image).size, side).area();
        };
        size_t texels = 0;
        for (const TextureRecipe& each : recipes)
            texels += std::max(area(each.color_image), area(each.alpha_image));
        if (texels <= most_kept_texels) return side;
    }
}

void decode_sources(SourceImages& sources, int side, Progress& progress) {
    std::vector<SourceImage*> usable;
    for (auto& [number, source] : sources) {
        if (source.fault.empty()) usable.push_back(&source);
    }
    // A few at a time, so that Cancel is noticed.
    for (size_t first = 0; first < usable.size(); first += parallel_parts()) {
        progress.report(first, usable.size());
        for_each_task(std::min(parallel_parts(), usable.size() - first), [&](size_t i) {
            SourceImage& source = *usable[first + i];
            read_source(source, [&](std::string_view bytes) {
                source.image = decode_image(bytes, source.raw->name);
            });
            while (source.image.size != halved_to(source.image.size, side))
                source.image = halved(source.image);
        });
    }
}

Image with_opacity_map(const Image& color, const Image& opacity) {
    if (opacity.empty()) return color;
    const bool has_alpha = std::ranges::any_of(opacity.values, [](Color texel) { return texel.a < 255; });
    Image both = Image::unset(color.size.area() > opacity.size.area() ? color.size : opacity.size);
    for (size_t i = 0; i < both.values.size(); ++i) {
        const auto nearest = [size = both.size, at = both.pixel(i)](const Image& image) {
            return image[{at.x * image.size.width / size.width, at.y * image.size.height / size.height}];
        };
        both.values[i] = color.empty() ? rgb(0xFFFFFF) : nearest(color);
        both.values[i].a = has_alpha ? nearest(opacity).a : nearest(opacity).g;
    }
    return both;
}

}  // namespace

std::vector<std::optional<Texture>> make_textures(RawMesh& mesh, std::span<const TextureRecipe> recipes,
                                                  Progress& progress) {
    std::vector<std::optional<Texture>> textures(recipes.size());
    if (recipes.size() > most_textures) {
        mesh.notes.insert(fmt::format("The model has {} textures, and only the first {} are drawn.",
                                      with_commas(std::ssize(recipes)), most_textures));
        recipes = recipes.first(most_textures);
    }
    SourceImages sources = measured_sources(mesh, recipes);
    const int side = side_that_fits(sources, recipes);
    decode_sources(sources, side, progress);
    int64_t reduced = 0;
    for (const auto& [number, source] : sources) {
        if (!source.fault.empty()) mesh.texture_faults.push_back(source.fault);
        if (source.image.size != source.size) ++reduced;
    }
    if (reduced > 0)
        mesh.notes.insert(fmt::format("To save memory, Warpglass reduced {} to at most {} texels on a side.",
                                      count_of(reduced, "image"), with_commas(side)));
    for (size_t i = 0; i < recipes.size(); ++i) {
        const TextureRecipe& recipe = recipes[i];
        Image image = with_opacity_map(sources[recipe.color_image].image, sources[recipe.alpha_image].image);
        if (!image.empty()) textures[i] = {std::move(image), recipe.wrap_u, recipe.wrap_v, recipe.is_nearest};
    }
    return textures;
}

}  // namespace wg::importing
