// warpglass-d3d12 [LUID]: a worker that draws with Direct3D 12, on Windows or through vkd3d. LUID is
// Windows's number for the GPU to use, in decimal. `warpglass-d3d12 adapters` lists the GPUs.
#include <cstdio>
#include <cstdlib>

#include "backends/d3d12/d3d12_device.h"
#include "backends/worker/service.h"

int main(int count, char** words) {
    try {
        if (count > 1 && std::string_view(words[1]) == "adapters") {
            for (const std::string& line : wg::d3d12_adapters()) std::puts(line.c_str());
            return 0;
        }
        const uint64_t luid = count > 1 ? std::strtoull(words[1], nullptr, 10) : 0;
        wg::serve_worker(
            [&] { return wg::service_of(std::shared_ptr<wg::DrawDevice>(wg::open_d3d12(luid))); });
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "warpglass-d3d12: %s\n", error.what());
        return 1;
    }
}
