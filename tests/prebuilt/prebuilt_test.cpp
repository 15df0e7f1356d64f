#include "prebuilt/prebuilt_backends.h"

#include <random>

#include "instrument/cuda_tools.h"
#include "lessons/catalogue.h"
#include "prebuilt/make/coverage.h"
#include "prebuilt/prebuilt_fallback.h"
#include "support/basics.h"

namespace wg {
namespace {

// Its outputs repeat their inputs.
class EchoingCompilers : public Backends {
public:
    OrReason<std::string> compile_ptx(const PtxRequest& request) override {
        return {request.sources.at(request.file) + (request.is_debug ? " with -G" : "")};
    }

    OrReason<CodeReport> compile_offline(const OfflineCompileRequest& request) override {
        return {
            CodeReport{{Source::measured, "NVRTC"}, 1, 2, 3, 4, 5, request.code.kernel, {.reason = "None."}}};
    }
};

class Prebuilt : public testing::Test {
protected:
    ~Prebuilt() override { std::filesystem::remove_all(folder_); }

    void build(const std::function<void(Backends&)>& ask) const {
        const auto store = std::make_shared<CodeStore>(folder_);
        ask(*prebuilt_backends(store, std::make_shared<EchoingCompilers>()));
        store->write();
    }

    BackendsPtr page() const { return prebuilt_backends(std::make_shared<CodeStore>(folder_)); }

    BackendsPtr desktop(BackendsPtr local) const {
        return with_prebuilt_fallback(std::move(local), std::make_shared<CodeStore>(folder_));
    }

    static PtxRequest kernel(const std::string& text, int architecture = 90, bool is_debug = false) {
        return {{{"k.cu", text}}, "k.cu", architecture, is_debug};
    }

private:
    std::filesystem::path folder_ =
        std::filesystem::temp_directory_path() / fmt::format("warpglass-code-{}", std::random_device()());
};

TEST_F(Prebuilt, AnswersOnlyForTheSameSourceAndOptions) {
    build([](Backends& backends) {
        backends.compile_ptx(kernel("one"));
        backends.compile_ptx(kernel("one", 90, true));
    });
    EXPECT_EQ(page()->compile_ptx(kernel("one")).value, "one");
    EXPECT_EQ(page()->compile_ptx(kernel("one", 90, true)).value, "one with -G");
    for (const PtxRequest& other : {kernel("two"), kernel("one", 75)}) {
        EXPECT_FALSE(page()->compile_ptx(other));
        EXPECT_THAT(page()->compile_ptx(other).reason, HasSubstr("desktop app"));
    }
}

TEST_F(Prebuilt, StandsInOnlyForADesktopsMissingCompiler) {
    build([](Backends& backends) { backends.compile_ptx(kernel("one")); });
    const BackendsPtr bare = desktop(std::make_shared<Backends>());
    EXPECT_EQ(bare->compile_ptx(kernel("one")).value, "one");
    EXPECT_THAT(
        bare->compile_ptx(kernel("two")).reason,
        AllOf(HasSubstr("not compiled ahead"), HasSubstr("no CUDA compiler"), Not(HasSubstr("desktop app"))));
    EXPECT_EQ(desktop(std::make_shared<EchoingCompilers>())->compile_ptx(kernel("two")).value, "two");
}

TEST_F(Prebuilt, KeepsEveryFigureOfACompilersReport) {
    const OfflineCompileRequest request{{.kernel = "sum"}, 90, true};
    build([&](Backends& backends) { backends.compile_offline(request); });
    const CodeReport report = *page()->compile_offline(request);
    EXPECT_THAT((std::array{report.registers, report.stack_bytes, report.spill_store_bytes,
                            report.spill_load_bytes, report.shared_bytes}),
                ElementsAre(1, 2, 3, 4, 5));
    EXPECT_EQ(report.provenance.label(), "recorded · NVRTC");
    EXPECT_EQ(report.ptx, "sum");
    EXPECT_EQ(report.sass.reason, "None.");
}

TEST_F(Prebuilt, ALaterBuildDropsWhatItDidNotAskFor) {
    for (const char* text : {"old", "new"})
        build([&](Backends& backends) { backends.compile_ptx(kernel(text)); });
    EXPECT_FALSE(page()->compile_ptx(kernel("old")));
    EXPECT_TRUE(page()->compile_ptx(kernel("new")));
}

TEST_F(Prebuilt, RefusesAUsersFile) {
    EXPECT_THAT(error_of<DeviceError>([&] { page()->cuda_tools()->compile({"/files/reduce.cu", ""}); }),
                HasSubstr("Open this file in the desktop app"));
}

TEST_F(Prebuilt, CoversEveryPaddingOfTheBanksLesson) {
    const Lesson& banks = *find_lesson("banks");
    std::set<std::string> paddings;
    for (const State& state : states_to_cover(banks, std::make_shared<DevicePool>(page(), Reporter())).states)
        paddings.insert(state.settings.get("padding"));
    EXPECT_EQ(paddings.size(), banks.defaults.spec("padding").type.max + 1);
}

}  // namespace
}  // namespace wg
