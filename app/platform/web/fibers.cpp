// The browser suspends a fiber's calls. Its variables in memory are on a stack that is switched here.
#include "platform/web/fibers.h"

#include <emscripten.h>
#include <emscripten/stack.h>

#include <cstdint>
#include <list>
#include <memory>

#include "core/slices.h"
#include "core/web/page.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the first name is Emscripten's
extern "C" {
void _emscripten_stack_restore(uintptr_t pointer);
// See window/web/imports.js.
void warpglass_start_fiber(void (*entry)());
void warpglass_pause();
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace wg {
namespace {

constexpr size_t stack_bytes = 2 << 20;
// Frames and input come between slices.
constexpr double slice_milliseconds = 20;

struct Fiber {
    std::function<void()> work;
    std::unique_ptr<std::byte[]> stack = std::make_unique_for_overwrite<std::byte[]>(stack_bytes);
    uintptr_t outer_stack = 0;  // of whatever started or resumed it
};

class Fibers : public Slicer {
public:
    static Fibers& only() {
        static Fibers fibers;
        return fibers;
    }

    void start(std::function<void()> work) override {
        if (!is_supported_ || running_ != nullptr) return work();
        auto idle = std::ranges::find_if(fibers_, [](const Fiber& each) { return !each.work; });
        Fiber& fiber = idle != fibers_.end() ? *idle : fibers_.emplace_back();
        fiber.work = std::move(work);
        begin_slice(fiber);
        warpglass_start_fiber(enter);
    }

    bool can_pause() const override { return running_ != nullptr; }
    bool is_slice_over() const override { return running_ != nullptr && emscripten_get_now() > slice_ends_; }

    void pause() override {
        Fiber& fiber = *std::exchange(running_, nullptr);
        const uintptr_t own = emscripten_stack_get_current();
        _emscripten_stack_restore(fiber.outer_stack);
        warpglass_pause();
        begin_slice(fiber);
        _emscripten_stack_restore(own);
    }

private:
    // It switches stacks, so it must keep no variable on one.
    static void enter() {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): start() has set it
        Fiber& fiber = *only().running_;
        fiber.outer_stack = emscripten_stack_get_current();
        _emscripten_stack_restore((reinterpret_cast<uintptr_t>(fiber.stack.get()) + stack_bytes) / 16 * 16);
        run(fiber);
        only().running_ = nullptr;
        _emscripten_stack_restore(fiber.outer_stack);
    }

    [[gnu::noinline]] static void run(Fiber& fiber) {
        fiber.work();
        fiber.work = nullptr;
    }

    void begin_slice(Fiber& fiber) {
        running_ = &fiber;
        fiber.outer_stack = emscripten_stack_get_current();
        slice_ends_ = emscripten_get_now() + slice_milliseconds;
    }

    bool is_supported_ = call_page<bool>("canSuspend");
    std::list<Fiber> fibers_;
    Fiber* running_ = nullptr;
    double slice_ends_ = 0;
};

}  // namespace

void run_long_work_on_fibers() {
    set_slicer(&Fibers::only());
}

}  // namespace wg
