#include "ui/software_painter.h"

#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include "model/raster.h"

namespace wg {
namespace {

struct Texels {
    const Color* colors;
    Extent size;
    bool sharp;

    glm::vec4 at(int x, int y) const {
        const Color color =
            colors[std::clamp(y, 0, size.height - 1) * size.width + std::clamp(x, 0, size.width - 1)];
        return glm::vec4(color.r, color.g, color.b, color.a) / 255.0F;
    }

    glm::vec4 sample(glm::vec2 uv) const {
        const glm::vec2 position = uv * glm::vec2(size.width, size.height);
        if (sharp) return at(static_cast<int>(position.x), static_cast<int>(position.y));
        const glm::ivec2 low = glm::floor(position - 0.5F);
        const glm::vec2 share = position - 0.5F - glm::vec2(low);
        return glm::mix(glm::mix(at(low.x, low.y), at(low.x + 1, low.y), share.x),
                        glm::mix(at(low.x, low.y + 1), at(low.x + 1, low.y + 1), share.x), share.y);
    }
};

glm::vec4 color_of(const ImDrawVert& vertex) {
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(vertex.col);
    return {color.x, color.y, color.z, color.w};
}

void blend(Color& under, const glm::vec4& over) {
    const auto channel = [&](uint8_t old, float fresh) {
        return static_cast<uint8_t>(std::lrint(old + (fresh * 255 - old) * over.a));
    };
    under = {channel(under.r, over.r), channel(under.g, over.g), channel(under.b, over.b)};
}

void paint_triangle(Image& image, const std::array<ImDrawVert, 3>& corners, const Texels& texels,
                    const ImRect& clip) {
    std::array<Snapped, 3> placed;
    std::array<glm::vec4, 3> colors{};
    std::array<glm::vec2, 3> uvs{};
    for (size_t i = 0; i < corners.size(); ++i) {
        placed[i] = snap(
            {2 * corners[i].pos.x / image.size.width - 1, 2 * corners[i].pos.y / image.size.height - 1, 0, 1},
            image.size);
        colors[i] = color_of(corners[i]);
        uvs[i] = {corners[i].uv.x, corners[i].uv.y};
    }
    const bool is_flat =
        colors[0] == colors[1] && colors[0] == colors[2] && uvs[0] == uvs[1] && uvs[0] == uvs[2];
    const glm::vec4 flat_color = colors[0] * texels.sample(uvs[0]);
    const ScreenTriangle triangle(placed[0], placed[1], placed[2], image.size);
    if (!triangle.is_near_a_pixel()) return;
    const auto paint_quad = [&](Pixel quad, uint32_t covered) {
        for (int lane = 0; lane < quad_lanes; ++lane) {
            const Pixel at = pixel_of_lane(quad, lane);
            if ((covered >> lane & 1) == 0 || !clip.Contains(ImVec2(at.x + 0.5F, at.y + 0.5F))) continue;
            if (is_flat) {
                blend(image[at], flat_color);
                continue;
            }
            const glm::vec3 weight = triangle.weights(at);
            blend(image[at], (weight[0] * colors[0] + weight[1] * colors[1] + weight[2] * colors[2]) *
                                 texels.sample(weight[0] * uvs[0] + weight[1] * uvs[1] + weight[2] * uvs[2]));
        }
    };
    triangle.for_each_tile([&](Pixel tile) { triangle.for_each_quad_in(tile, paint_quad); });
}

}  // namespace

ImTextureID SoftwarePainter::id_of(const std::shared_ptr<const Image>& image) {
    pictures_.push_back(image);
    return pictures_.size();
}

void SoftwarePainter::take_font_textures(const ImDrawData& frame) {
    for (ImTextureData* texture : *frame.Textures) {
        if (texture->Status == ImTextureStatus_WantCreate || texture->Status == ImTextureStatus_WantUpdates) {
            texture->SetTexID(static_cast<ImTextureID>(-1));
            texture->SetStatus(ImTextureStatus_OK);
        } else if (texture->Status == ImTextureStatus_WantDestroy && texture->UnusedFrames > 0) {
            texture->SetTexID(ImTextureID_Invalid);
            texture->SetStatus(ImTextureStatus_Destroyed);
        }
    }
}

Image SoftwarePainter::paint(const ImDrawData& frame, Extent size, Color background) const {
    const auto texels_of = [&](const ImTextureRef& texture) -> Texels {
        if (ImTextureData* font = texture._TexData)
            return {static_cast<const Color*>(font->GetPixels()), {font->Width, font->Height}, false};
        const Image& picture = *pictures_.at(texture._TexID - 1);
        return {picture.values.data(), picture.size, true};
    };
    Image image(size, background);
    for (const ImDrawList* list : frame.CmdLists) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            if (command.ElemCount == 0) continue;
            const Texels texels = texels_of(command.TexRef);
            const ImDrawVert* vertices = list->VtxBuffer.Data + command.VtxOffset;
            const ImDrawIdx* indices = list->IdxBuffer.Data + command.IdxOffset;
            for (unsigned i = 0; i < command.ElemCount; i += 3) {
                paint_triangle(image,
                               {vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]},
                               texels, command.ClipRect);
            }
        }
    }
    return image;
}

}  // namespace wg
