#include "backends/cuda/counters.h"

#include <cupti_profiler_host.h>
#include <cupti_profiler_target.h>
#include <cupti_range_profiler.h>
#include <cupti_target.h>

#include "backends/cuda/driver.h"
#include "backends/cuda/installation.h"
#include "devices/device.h"

// Calls a CUPTI function with its parameter struct, and returns the struct with the outputs filled in.
#define WG_CUPTI(function, Params, ...) \
    call<decltype(::function)>(#function, Params{.structSize = Params##_STRUCT_SIZE, __VA_ARGS__})

namespace wg::cuda {
namespace {

SharedLibrary open_cupti(int architecture) {
    const auto library = open_toolkit_library("cupti", driver().major_version(), architecture);
    if (!library) {
        throw DeviceError("CUPTI was not found. {}",
                          how_to_install("the CUDA Toolkit (12.6 or newer)", "cuda-cupti"));
    }
    return *library;
}

}  // namespace

std::string counters_advice(int result, std::string_view call, std::string_view chip) {
    if (result == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES) return how_to_allow_counters();
    // CUPTI reports an unknown chip only with this generic error.
    if (result == CUPTI_ERROR_INVALID_PARAMETER && call == "cuptiProfilerHostInitialize") {
        return fmt::format(
            "This version of CUPTI does not know the GPU's chip, {}. Counters need Turing or newer. {}", chip,
            how_to_install("the newest CUDA Toolkit", "cuda-cupti"));
    }
    return fmt::format(
        "Counters cannot be read here: {} gave CUPTI error {}. They need a Turing or newer GPU that "
        "no other profiler is using, and a CUPTI that is as new as the GPU but no newer than the driver.",
        call, result);
}

class CounterReader::Profiler {
public:
    Profiler(CUcontext context, int device_index, int architecture)
        : library_(open_cupti(architecture)), context_(context) {
        WG_CUPTI(cuptiProfilerInitialize, CUpti_Profiler_Initialize_Params, .pPriv = nullptr);
        chip_ = WG_CUPTI(cuptiDeviceGetChipName, CUpti_Device_GetChipName_Params,
                         .deviceIndex = static_cast<size_t>(device_index))
                    .pChipName;
        available_.resize(WG_CUPTI(cuptiProfilerGetCounterAvailability,
                                   CUpti_Profiler_GetCounterAvailability_Params, .ctx = context)
                              .counterAvailabilityImageSize);
        WG_CUPTI(cuptiProfilerGetCounterAvailability, CUpti_Profiler_GetCounterAvailability_Params,
                 .ctx = context, .counterAvailabilityImageSize = available_.size(),
                 .pCounterAvailabilityImage = available_.data());
    }

    Counters read(const std::vector<std::string>& metrics, const std::function<void()>& launch) {
        std::vector<const char*> names;
        names.reserve(metrics.size());
        for (const std::string& metric : metrics) names.push_back(metric.c_str());
        if (!plans_.contains(metrics)) plans_[metrics] = plan(names);
        const Plan& known = plans_.at(metrics);
        const Bytes data = collect(known, names, launch);

        std::vector<double> values(names.size());
        WG_CUPTI(cuptiProfilerHostEvaluateToGpuValues, CUpti_Profiler_Host_EvaluateToGpuValues_Params,
                 .pHostObject = known.host.get(), .pCounterDataImage = data.data(),
                 .counterDataImageSize = data.size(), .rangeIndex = 0, .ppMetricNames = names.data(),
                 .numMetrics = names.size(), .pMetricValues = values.data());
        Counters counters;
        for (size_t i = 0; i < names.size(); ++i) counters[metrics[i]] = values[i];
        return counters;
    }

private:
    // The counter configuration for a set of CUPTI metrics. It is slow to compute, so it is cached.
    struct Plan {
        std::shared_ptr<CUpti_Profiler_Host_Object> host;
        Bytes configuration;
    };

    template <class Function, class Params>
    Params call(const char* name, Params params) const {
        const CUptiResult result = library_.function<Function>(name)(&params);
        if (result != CUPTI_SUCCESS) throw DeviceError("{}", counters_advice(result, name, chip_));
        return params;
    }

    Plan plan(std::vector<const char*>& names) const {
        CUpti_Profiler_Host_Object* host =
            WG_CUPTI(cuptiProfilerHostInitialize, CUpti_Profiler_Host_Initialize_Params,
                     .profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER, .pChipName = chip_.c_str(),
                     .pCounterAvailabilityImage = available_.data())
                .pHostObject;
        const auto release =
            library_.function<decltype(cuptiProfilerHostDeinitialize)>("cuptiProfilerHostDeinitialize");
        Plan made{{host, [release](CUpti_Profiler_Host_Object* owned) {
                       CUpti_Profiler_Host_Deinitialize_Params params{
                           CUpti_Profiler_Host_Deinitialize_Params_STRUCT_SIZE, nullptr, owned};
                       release(&params);
                   }}};
        WG_CUPTI(cuptiProfilerHostConfigAddMetrics, CUpti_Profiler_Host_ConfigAddMetrics_Params,
                 .pHostObject = host, .ppMetricNames = names.data(), .numMetrics = names.size());
        made.configuration.resize(WG_CUPTI(cuptiProfilerHostGetConfigImageSize,
                                           CUpti_Profiler_Host_GetConfigImageSize_Params, .pHostObject = host)
                                      .configImageSize);
        WG_CUPTI(cuptiProfilerHostGetConfigImage, CUpti_Profiler_Host_GetConfigImage_Params,
                 .pHostObject = host, .configImageSize = made.configuration.size(),
                 .pConfigImage = made.configuration.data());
        return made;
    }

    // Enabling is slow, so the profiler stays enabled. Only launches between a start and a stop are profiled.
    std::shared_ptr<CUpti_RangeProfiler_Object> enable() const {
        const auto disable =
            library_.function<decltype(cuptiRangeProfilerDisable)>("cuptiRangeProfilerDisable");
        return {WG_CUPTI(cuptiRangeProfilerEnable, CUpti_RangeProfiler_Enable_Params, .ctx = context_)
                    .pRangeProfilerObject,
                [disable](CUpti_RangeProfiler_Object* owned) {
                    CUpti_RangeProfiler_Disable_Params params{CUpti_RangeProfiler_Disable_Params_STRUCT_SIZE,
                                                              nullptr, owned};
                    disable(&params);
                }};
    }

    Bytes collect(const Plan& known, std::vector<const char*>& names, const std::function<void()>& launch) {
        // An enabled profiler keeps its first configuration, so other counters need a new one.
        if (std::exchange(enabled_for_, &known) != &known) enabled_.reset();
        if (!enabled_) enabled_ = enable();
        CUpti_RangeProfiler_Object* profiler = enabled_.get();
        Bytes data(WG_CUPTI(cuptiRangeProfilerGetCounterDataSize,
                            CUpti_RangeProfiler_GetCounterDataSize_Params, .pRangeProfilerObject = profiler,
                            .pMetricNames = names.data(), .numMetrics = names.size(), .maxNumOfRanges = 1,
                            .maxNumRangeTreeNodes = 1)
                       .counterDataSize);
        WG_CUPTI(cuptiRangeProfilerCounterDataImageInitialize,
                 CUpti_RangeProfiler_CounterDataImage_Initialize_Params, .pRangeProfilerObject = profiler,
                 .counterDataSize = data.size(), .pCounterData = data.data());
        WG_CUPTI(cuptiRangeProfilerSetConfig, CUpti_RangeProfiler_SetConfig_Params,
                 .pRangeProfilerObject = profiler, .configSize = known.configuration.size(),
                 .pConfig = known.configuration.data(), .counterDataImageSize = data.size(),
                 .pCounterDataImage = data.data(), .range = CUPTI_AutoRange, .replayMode = CUPTI_KernelReplay,
                 .maxRangesPerPass = 1, .numNestingLevels = 1, .minNestingLevel = 1, .passIndex = 0,
                 .targetNestingLevel = 1);
        WG_CUPTI(cuptiRangeProfilerStart, CUpti_RangeProfiler_Start_Params, .pRangeProfilerObject = profiler);
        launch();
        WG_CUPTI(cuptiRangeProfilerStop, CUpti_RangeProfiler_Stop_Params, .pRangeProfilerObject = profiler);
        WG_CUPTI(cuptiRangeProfilerDecodeData, CUpti_RangeProfiler_DecodeData_Params,
                 .pRangeProfilerObject = profiler);
        return data;
    }

    SharedLibrary library_;
    CUcontext context_;
    std::string chip_;
    Bytes available_;
    std::map<std::vector<std::string>, Plan> plans_;
    std::shared_ptr<CUpti_RangeProfiler_Object> enabled_;
    const Plan* enabled_for_ = nullptr;
};

CounterReader::CounterReader(CUcontext context, int device_index, int architecture)
    : context_(context), device_index_(device_index), architecture_(architecture) {}
CounterReader::~CounterReader() = default;

OrReason<Counters> CounterReader::read(const std::vector<std::string>& metrics,
                                       const std::function<void()>& launch) {
    if (refusals_.contains(metrics)) return {.reason = refusals_.at(metrics)};
    try {
        if (!profiler_) profiler_ = std::make_unique<Profiler>(context_, device_index_, architecture_);
        return {profiler_->read(metrics, launch)};
    } catch (const DeviceLost&) {
        throw;
    } catch (const DeviceError& error) {
        return {.reason = refusals_[metrics] = error.what()};
    }
}

}  // namespace wg::cuda
