#pragma once

#include <chrono>

#include "devices/device.h"

namespace wg {

// Each function throws InputError if the request is damaged or does not compile.
class UserKernelDevice {
public:
    virtual ~UserKernelDevice() = default;
    virtual void answer(const UserKernelRequest& request, KernelResult& result) = 0;
    virtual void answer(const UserCountersRequest& request, KernelResult& result) = 0;
    virtual void answer(const UserCompileRequest& request, KernelResult& result) = 0;
    virtual void answer(const UserSourceRequest& request, KernelResult& result) = 0;
};

// Checks and times kernels in the same way on every API. Each backend implements the virtual functions.
class KernelRunner : public KernelDevice {
public:
    KernelResult run(const ComputeRequest& request, const KernelHints& hints) final;

protected:
    virtual int warp_size() const = 0;
    virtual void fill_buffers(const std::vector<BufferSpec>& buffers) = 0;
    // Runs the operation once, and waits for it to finish.
    virtual void execute(const Sources& sources, const Operation& operation) = 0;
    virtual Bytes read_buffer(size_t index, uint64_t bytes) = 0;
    // Milliseconds per launch, for each batch.
    virtual OrReason<std::vector<double>> time(const Sources& sources, const Operation& operation,
                                               int batches, int launches) = 0;

    // The functions below are optional.

    // Runs parts of a launch to predict its time, and throws NoAnswer if it is too long. Returns true if
    // anything ran.
    virtual bool try_out(const Sources& /*sources*/, const Launch& /*launch*/) { return false; }
    virtual OrReason<Counters> count(const KernelRequest& /*request*/) {
        return {.reason = "Hardware counters need CUDA."};
    }
    virtual std::optional<Residency> residency_of(const Sources& /*sources*/, const Launch& /*launch*/) {
        return {};
    }
    // Adds API-specific details about the run that was just timed.
    virtual void describe_run(const KernelRequest& /*request*/, KernelResult& /*result*/) {}
    virtual void compile(const CompileRequest& /*request*/, KernelResult& result) {
        result.ptx.reason = result.sass.reason = "PTX and SASS need CUDA.";
    }
    virtual void compile_ahead(const Sources& /*sources*/, const std::vector<Launch>& /*launches*/) {}
    virtual UserKernelDevice& user_kernels() { throw NoAnswer({"A kernel of your own needs CUDA."}); }

private:
    void check_and_time(const KernelRequest& request, KernelResult& result);
    OrReason<std::vector<double>> time_warm(const KernelRequest& request);

    std::optional<std::chrono::steady_clock::time_point> last_timed_;
};

}  // namespace wg
