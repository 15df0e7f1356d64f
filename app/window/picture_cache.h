#pragma once

#include <map>
#include <memory>
#include <utility>

#include "core/image.h"

namespace wg {

// A painter's texture for each image on screen.
template <class Texture>
class PictureCache {
public:
    template <class Upload>
    const Texture& get(const std::shared_ptr<const Image>& image, const Upload& upload) {
        if (!pictures_.contains(image)) pictures_.emplace(image, Picture{upload(*image)});
        Picture& picture = pictures_.at(image);
        picture.in_use = true;
        return picture.texture;
    }

    // Drops the textures that nobody has asked for since the last call, after passing each to `release`.
    template <class Release>
    void drop_unused(const Release& release) {
        for (auto each = pictures_.begin(); each != pictures_.end();) {
            if (std::exchange(each->second.in_use, false)) {
                ++each;
            } else {
                release(each->second.texture);
                each = pictures_.erase(each);
            }
        }
    }

private:
    struct Picture {
        Texture texture;
        bool in_use = true;
    };

    std::map<std::shared_ptr<const Image>, Picture> pictures_;
};

}  // namespace wg
