#include "scene/import/fbx_materials.h"

#include <assimp/scene.h>

#include <span>

#include "scene/import/named_files.h"

namespace wg::importing {
namespace {

int add_fbx_image(RawMesh& mesh, const aiScene& scene, const aiMaterial& material, aiTextureType type,
                  const std::filesystem::path& folder) {
    aiString path;
    if (material.GetTexture(type, 0, &path) != AI_SUCCESS || path.length == 0) return -1;
    const aiTexture* embedded = scene.GetEmbeddedTexture(path.C_Str());
    if (embedded == nullptr) return add_image_file(mesh, folder, path.C_Str());
    const auto [known, is_new] = mesh.image_numbers.try_emplace(path.C_Str(), mesh.images.size());
    // An FBX file embeds an image file whole, and assimp gives its size in bytes as the width.
    if (is_new)
        mesh.images.push_back({.name = aiScene::GetShortFilename(embedded->mFilename.C_Str()),
                               .bytes = {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth}});
    return known->second;
}

}  // namespace

void add_fbx_materials(RawMesh& mesh, const aiScene& scene, const std::filesystem::path& folder) {
    for (const aiMaterial* given : std::span(scene.mMaterials, scene.mNumMaterials)) {
        RawMaterial& material = mesh.materials.emplace_back();
        material.name = given->GetName().C_Str();
        if (material.name == AI_DEFAULT_MATERIAL_NAME) continue;  // assimp's, not the file's
        const aiTextureType type = given->GetTextureCount(aiTextureType_DIFFUSE) > 0
                                       ? aiTextureType_DIFFUSE
                                       : aiTextureType_BASE_COLOR;
        material.texture = {add_fbx_image(mesh, scene, *given, type, folder),
                            add_fbx_image(mesh, scene, *given, aiTextureType_OPACITY, folder)};
        aiUVTransform transform;
        given->Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
        material.to_image = image_transform({transform.mScaling.x, transform.mScaling.y},
                                            {transform.mTranslation.x, transform.mTranslation.y});
        aiColor3D color(1, 1, 1);
        if (given->GetTextureCount(type) == 0) given->Get(AI_MATKEY_COLOR_DIFFUSE, color);
        material.surface.color = {color.r, color.g, color.b, 1};
        float opacity = 1;
        given->Get(AI_MATKEY_OPACITY, opacity);
        set_opacity(material, opacity);
    }
}

}  // namespace wg::importing
