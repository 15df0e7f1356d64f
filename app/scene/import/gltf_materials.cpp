#include "scene/import/gltf_materials.h"

#include <array>
#include <cmath>

#include "core/text.h"
#include "scene/import/model_text.h"
#include "scene/import/named_files.h"
#include "scene/model_file.h"

namespace wg::importing {
namespace {

template <int Size>
glm::vec<Size, float> floats_or(const GltfJson& object, const char* name, glm::vec<Size, float> values) {
    const GltfJson& given = property(object, name);
    for (int i = 0; i < Size && i < std::ssize(given); ++i) values[i] = given.at(i).get<float>();
    return values;
}

Wrap wrap_of(const GltfJson& code) {
    constexpr int clamp_to_edge = 33071;
    constexpr int mirrored_repeat = 33648;
    return code == clamp_to_edge ? Wrap::clamp : code == mirrored_repeat ? Wrap::mirror : Wrap::repeat;
}

// KHR_texture_transform scales, rotates and then moves. Before that, this turns v back to point down.
glm::mat3x2 image_transform_of(const GltfJson& transform) {
    const glm::vec2 scale = floats_or(transform, "scale", glm::vec2(1));
    const auto angle = static_cast<float>(number_or(transform, "rotation", 0));
    const glm::vec2 u = glm::vec2(std::cos(angle), -std::sin(angle)) * scale.x;
    const glm::vec2 v = glm::vec2(std::sin(angle), std::cos(angle)) * scale.y;
    return {u, -v, floats_or(transform, "offset", glm::vec2(0)) + v};
}

// An image that Warpglass cannot decode is the last choice, so that a note can name it.
const GltfJson& source_of(const GltfJson& texture) {
    if (texture.contains("source")) return texture["source"];
    if (const GltfJson& webp = gltf_extension(texture, "EXT_texture_webp"); !webp.is_null())
        return required_property(webp, "source");
    for (const GltfJson& other : property(texture, "extensions")) {
        if (other.contains("source")) return other["source"];
    }
    return required_property(texture, "source");
}

}  // namespace

GltfMaterials::Use GltfMaterials::use(const GltfJson& index) {
    if (!index.is_number()) return {};
    const auto [known, is_new] = uses_.try_emplace(index);
    if (!is_new) return known->second;
    try {
        known->second = add(file_.item("materials", index));
    } catch (const InputError&) {
        mesh_.left_out.insert("materials that it refers to but lacks");
    } catch (const GltfJson::exception&) {
        mesh_.left_out.insert("materials that are not as glTF requires");
    }
    return known->second;
}

GltfMaterials::Use GltfMaterials::add(const GltfJson& json) {
    const GltfJson& older = gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    const bool is_older = !older.is_null();
    const GltfJson& colors = is_older ? older : property(json, "pbrMetallicRoughness");
    const GltfJson& mode = property(json, "alphaMode");
    RawMaterial material{
        .name = gltf_name(json),
        .surface = {.color = floats_or(colors, is_older ? "diffuseFactor" : "baseColorFactor", glm::vec4(1)),
                    .alpha_mode = mode == "MASK"    ? AlphaMode::mask
                                  : mode == "BLEND" ? AlphaMode::blend
                                                    : AlphaMode::opaque,
                    .alpha_cutoff = static_cast<float>(number_or(json, "alphaCutoff", 0.5)),
                    .is_double_sided = property(json, "doubleSided") == true}};
    Use added{static_cast<int>(mesh_.materials.size())};
    try {
        const GltfJson& texture = property(colors, is_older ? "diffuseTexture" : "baseColorTexture");
        if (!texture.is_null()) added.texture_set = read_texture(texture, material);
    } catch (const InputError& error) {
        mesh_.texture_faults.push_back(fmt::format("That of the material {} cannot be read: {}.",
                                                   quoted_word(material.name), error.what()));
    }
    mesh_.materials.push_back(std::move(material));
    return added;
}

size_t GltfMaterials::read_texture(const GltfJson& reference, RawMaterial& material) {
    constexpr int nearest = 9728;
    const GltfJson& texture = file_.item("textures", required_property(reference, "index"));
    const GltfJson& number = property(texture, "sampler");
    const GltfJson& sampler = number.is_null() ? number : file_.item("samplers", number);
    const GltfJson& transform = gltf_extension(reference, "KHR_texture_transform");
    const size_t set = whole_number(transform, "texCoord", whole_number(reference, "texCoord", 0));
    material.to_image = image_transform_of(transform);
    material.texture = {.color_image = image_at(source_of(texture)),
                        .wrap_u = wrap_of(property(sampler, "wrapS")),
                        .wrap_v = wrap_of(property(sampler, "wrapT")),
                        .is_nearest = property(sampler, "magFilter") == nearest};
    return set;
}

int GltfMaterials::image_at(const GltfJson& index) {
    const GltfJson& image = file_.item("images", index);
    const auto [known, is_new] = images_.try_emplace(whole_number(index, "source"), -1);
    if (!is_new) return known->second;
    const std::string uri = image.value("uri", "");
    if (!uri.empty() && !uri.starts_with("data:")) {
        // Not every exporter escapes the name.
        const std::string name = unescaped_uri(uri);
        const bool is_plain = name != uri && find_named_file(mesh_, file_.folder(), uri);
        return known->second = add_image_file(mesh_, file_.folder(), is_plain ? uri : name);
    }
    const std::string name =
        gltf_name(image).empty() ? fmt::format("images[{}]", known->first) : gltf_name(image);
    try {
        if (copied_bytes_ > most_model_megabytes * 1'000'000)
            throw InputError("those before it are over {} MB", with_commas(most_model_megabytes));
        mesh_.images.push_back({.name = name,
                                .bytes = uri.empty()
                                             ? std::string(file_.view(required_property(image, "bufferView")))
                                             : embedded_bytes(uri)});
        copied_bytes_ += mesh_.images.back().bytes.size();
        known->second = static_cast<int>(mesh_.images.size()) - 1;
    } catch (const InputError& error) {
        mesh_.texture_faults.push_back(
            fmt::format("The image {} cannot be read: {}.", quoted_word(name), error.what()));
    }
    return known->second;
}

}  // namespace wg::importing
