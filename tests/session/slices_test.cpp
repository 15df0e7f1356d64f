// Tests views that run in slices and wait for downloads, as they do in a browser.
#include "core/slices.h"

#include <deque>
#include <semaphore>

#include "core/task.h"
#include "lessons/shared/drawing.h"
#include "model/raster/model_draw.h"
#include "platform/downloads.h"
#include "session/animation_loader.h"
#include "support/basics.h"

namespace wg {
namespace {

// Each piece of work has a thread, but only one thread runs at a time. Every check for a stop ends a slice.
class SlicedViews : public testing::Test, Slicer {
protected:
    SlicedViews() { set_slicer(this); }
    ~SlicedViews() override { set_slicer(nullptr); }

    // Gives each paused piece of work a slice. Returns how many have not ended.
    size_t run_slices() {
        for (Piece* piece : std::exchange(paused_, {})) resume(*piece);
        return paused_.size();
    }

    void finish_slices() {
        for (int turns = 0; turns < 1000 && run_slices() > 0;) ++turns;
        ASSERT_THAT(paused_, IsEmpty());
    }

    DevicePoolPtr pool = std::make_shared<DevicePool>(std::make_shared<Backends>(), Reporter());
    ViewThread view{Side::main, pool, {}, Threading::none};

private:
    struct Piece {
        std::binary_semaphore may_run{0};
        std::jthread thread;
    };

    void start(std::function<void()> work) override {
        Piece& piece = pieces_.emplace_back();
        piece.thread = std::jthread([this, &piece, work = std::move(work)] {
            piece.may_run.acquire();
            work();
            slice_ended_.release();
        });
        resume(piece);
    }

    bool can_pause() const override { return running_ != nullptr; }
    bool is_slice_over() const override { return true; }

    void pause() override {
        Piece* piece = paused_.emplace_back(running_);
        slice_ended_.release();
        piece->may_run.acquire();
    }

    void resume(Piece& piece) {
        running_ = &piece;
        piece.may_run.release();
        slice_ended_.acquire();
        running_ = nullptr;
    }

    std::binary_semaphore slice_ended_{0};
    std::deque<Piece> pieces_;
    std::vector<Piece*> paused_;
    Piece* running_ = nullptr;
};

TEST_F(SlicedViews, ADrawThatIsTooLargeToTraceStillPauses) {
    const auto slices_of = [&](bool wants_trace) {
        DrawRequest request = draw_request("", DrawSettings());
        request.wanted = {.trace = wants_trace, .image = true};
        run_in_slices([&] { model_draw(chips().front(), request, {}, 1, 1); });
        int slices = 0;
        while (run_slices() > 0) ++slices;
        return slices;
    };
    const int untraced = slices_of(false);
    EXPECT_GT(untraced, 1);
    EXPECT_GE(slices_of(true), untraced);
}

TEST_F(SlicedViews, ShowProgressAndCanBeCancelled) {
    int steps = 0;
    Lesson slow;
    slow.main_view = [&](const Settings&, Gpu&) {
        for (; steps < 100; ++steps) {
            report_progress({"Counting"});
            throw_if_cancelled();
        }
        return View();
    };
    view.submit({&slow});
    EXPECT_THAT(view.take_outcomes(), IsEmpty());
    run_slices();
    EXPECT_THAT(view.take_outcomes(), IsEmpty());
    EXPECT_EQ(view.progress(), "Counting");

    const Lesson quick;
    view.cancel();
    view.submit({&quick});
    finish_slices();
    EXPECT_EQ(steps, 1);
    EXPECT_EQ(view.take_outcomes().at(0).job.lesson, &quick);
}

TEST_F(SlicedViews, TakeTurnsOnALock) {
    FairMutex mutex;
    std::string order;
    for (const char name : {'a', 'b'}) {
        run_in_slices([&, name] {
            const FairLock lock(mutex, {});
            for (int i = 0; i < 3; ++i) {
                order += name;
                throw_if_cancelled();
            }
        });
    }
    EXPECT_EQ(order, "a");
    finish_slices();
    EXPECT_EQ(order, "aaabbb");
}

TEST_F(SlicedViews, RunAgainAfterADownloadWithNoError) {
    Lesson lesson;
    lesson.main_view = [runs = 0](const Settings&, Gpu&) mutable {
        if (++runs == 1) throw StillDownloading("banks.wgr");
        return View{"Arrived"};
    };
    view.submit({&lesson});
    EXPECT_THAT(view.take_outcomes(), IsEmpty());
    EXPECT_EQ(view.progress(), "Downloading");
    EXPECT_GT(view.stale_seconds(), 0);
    EXPECT_EQ(view.take_outcomes().at(0).view->title, "Arrived");
    EXPECT_EQ(view.stale_seconds(), 0);
}

TEST_F(SlicedViews, AnAnimationReplacesOneThatIsStillRunning) {
    AnimationLoader loader(pool, {}, Threading::none);
    const auto frames = [](size_t count) {
        return [count, is_here = std::make_shared<bool>(count != 2)](BlockingSession&) {
            if (!std::exchange(*is_here, true)) throw StillDownloading("banks.wgr");
            for (size_t i = 0; i < count; ++i) throw_if_cancelled();
            return std::vector<Results>(count);
        };
    };
    loader.start(frames(5));
    loader.start(frames(2));
    finish_slices();
    EXPECT_FALSE(loader.take());
    loader.poll();
    finish_slices();
    EXPECT_EQ(loader.take().value().frames.size(), 2U);
}

}  // namespace
}  // namespace wg
