#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ui/kit/canvas.h"

namespace wg {

// Paints ImGui's frames into the page's canvas. Its functions use the current ImGui context. ImGui's own back
// end is not used, because it reads WebGL's state back in every frame, and that waits for the GPU.
class WebGlPainter : public Textures {
public:
    // Throws DeviceError if the browser has no WebGL 2.
    WebGlPainter();

    void attach();
    ImTextureID id_of(const std::shared_ptr<const Image>& image) override;
    // Leaves the canvas alone if it already shows the same.
    void present(const ImDrawData& data, Color background);
    // Call when the browser has cleared the canvas.
    void forget_frame() { shown_ = {}; }
    // Call when the browser has taken the context away. Everything is uploaded again when it is next needed.
    void forget_objects();

private:
    struct Picture {
        unsigned texture = 0;
        bool in_use = true;
    };

    struct Call {
        unsigned texture = 0;
        std::array<int, 4> scissor{};
        int indices = 0;

        bool operator==(const Call&) const = default;
    };

    struct Frame {
        Extent size;
        Color background;
        std::string vertices;  // the bytes of ImDrawVert
        std::vector<uint32_t> indices;
        std::vector<Call> calls;

        bool operator==(const Frame&) const = default;
    };

    static Frame flattened(const ImDrawData& data, Color background);
    void create_objects();
    void paint(const Frame& frame);

    std::map<std::shared_ptr<const Image>, Picture> pictures_;
    std::optional<int> size_uniform_;  // set once the program and the buffers exist
    Frame shown_;
};

}  // namespace wg
