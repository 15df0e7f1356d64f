#pragma once

#include <map>

#include "ui/kit/canvas.h"

namespace wg {

// Paints ImGui's frames into the page's canvas. Its functions use the current ImGui context.
class WebGlPainter : public Textures {
public:
    // Throws DeviceError if the browser has no WebGL 2.
    WebGlPainter();

    void attach();
    void begin_frame();
    ImTextureID id_of(const std::shared_ptr<const Image>& image) override;
    void present(ImDrawData& frame, Color background);
    // Call when the browser has taken the context away. Everything is uploaded again when it is next needed.
    void forget_objects();

private:
    struct Picture {
        unsigned texture = 0;
        bool in_use = true;
    };

    std::map<std::shared_ptr<const Image>, Picture> pictures_;
};

}  // namespace wg
