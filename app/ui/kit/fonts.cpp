#include "ui/kit/fonts.h"

#include <imgui.h>
#include <imgui_internal.h>

#include "ui/kit/font_files.h"

namespace wg {
namespace {

const ImFontLoader& truetype() {
    return *ImFontAtlasGetFontLoaderForStbTruetype();
}

bool open_cjk_font(ImFontAtlas* atlas, ImFontConfig* source, ImWchar character) {
    // The ranges of third_party/fonts.cmake lie within these.
    if (character < 0x2E80 || (character > 0xD7A3 && character < 0xFE30) || character > 0xFFEF) return false;
    if (source->FontLoaderData != nullptr) return true;
    const std::string_view bytes = cjk_font_file();
    if (bytes.empty()) return false;
    // The loader keeps a pointer to the bytes. ImGui would free them if they stayed in `source`.
    source->FontData = const_cast<char*>(bytes.data());
    const bool is_open = truetype().FontSrcInit(atlas, source);
    source->FontData = nullptr;
    return is_open;
}

// The file has 10 MB, so it is opened only for the first character that needs it.
const ImFontLoader& cjk_loader() {
    static const ImFontLoader loader = [] {
        ImFontLoader made;
        made.Name = "CJK";
        made.FontSrcDestroy = truetype().FontSrcDestroy;
        made.FontSrcContainsGlyph = [](ImFontAtlas* atlas, ImFontConfig* source, ImWchar character) {
            return open_cjk_font(atlas, source, character) &&
                   truetype().FontSrcContainsGlyph(atlas, source, character);
        };
        made.FontBakedLoadGlyph = [](ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void* data,
                                     ImWchar character, ImFontGlyph* glyph, float* advance) {
            return open_cjk_font(atlas, source, character) &&
                   truetype().FontBakedLoadGlyph(atlas, source, baked, data, character, glyph, advance);
        };
        return made;
    }();
    return loader;
}

ImFont* add_face(Face face) {
    constexpr float any_size = 20;
    ImFont* font = nullptr;
    for (const std::string_view bytes : latin_font_files(face)) {
        ImFontConfig config;
        config.MergeMode = font != nullptr;
        config.FontDataOwnedByAtlas = false;
        // ImGui does not write to bytes that it does not own.
        font = ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()),
                                                          static_cast<int>(bytes.size()), any_size, &config);
    }
    ImFontConfig cjk;
    cjk.MergeMode = true;
    cjk.SizePixels = any_size;
    cjk.FontLoader = &cjk_loader();
    ImGui::GetIO().Fonts->AddFont(&cjk);
    return font;
}

}  // namespace

std::array<ImFont*, 3> add_fonts() {
    return {add_face(Face::regular), add_face(Face::bold), add_face(Face::code)};
}

}  // namespace wg
