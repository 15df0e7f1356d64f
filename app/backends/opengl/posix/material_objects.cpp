#include "backends/opengl/posix/material_objects.h"

#include "devices/draw_calls.h"

namespace wg::gl {
namespace {

Object upload_texture(const Context& gl, const Texture& texture) {
    Object made = Context::create(gl.GenTextures, gl.DeleteTextures);
    gl.BindTexture(GL_TEXTURE_2D, *made);
    const int first = first_level_within(texture, gl.integer(GL_MAX_TEXTURE_SIZE));
    const Extent size = texture.level(first).size;
    gl.TextureStorage2D(*made, texture.levels() - first, GL_RGBA8, size.width, size.height);
    for (int level = first; level < texture.levels(); ++level) {
        const Image& image = texture.level(level);
        gl.TextureSubImage2D(*made, level - first, 0, 0, image.size.width, image.size.height, GL_RGBA,
                             GL_UNSIGNED_BYTE, image.values.data());
    }
    constexpr std::array modes{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    gl.TextureParameteri(*made, GL_TEXTURE_WRAP_S, modes.at(static_cast<size_t>(texture.wrap_u)));
    gl.TextureParameteri(*made, GL_TEXTURE_WRAP_T, modes.at(static_cast<size_t>(texture.wrap_v)));
    gl.TextureParameteri(*made, GL_TEXTURE_MAG_FILTER, texture.is_nearest ? GL_NEAREST : GL_LINEAR);
    gl.TextureParameteri(*made, GL_TEXTURE_MIN_FILTER,
                         texture.is_nearest ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR);
    return made;
}

}  // namespace

MaterialObjects::MaterialObjects(const Context& gl, const MeshMaterials& materials) {
    const std::vector<MaterialRow> rows = material_table(materials);
    table_ = gl.buffer(std::span(rows).size_bytes(), rows.data());
    textures_.push_back(upload_texture(gl, {Image({1, 1}, rgb(0xFFFFFF))}));
    for (const Texture& texture : materials.textures) textures_.push_back(upload_texture(gl, texture));
}

void MaterialObjects::bind(const Context& gl, int texture) const {
    constexpr GLuint first_slot = 4;
    gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, first_slot, *table_);
    gl.BindTextureUnit(first_slot + 1, *textures_.at(texture + 1));
}

}  // namespace wg::gl
