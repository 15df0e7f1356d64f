// A stand-in for NVIDIA's driver.
#include <cuda.h>

#include <algorithm>
#include <cstring>

#include "backends/cuda/toolkit.h"
#include "backends/stand_ins/simulated_gpu.h"

namespace {

wg::SimulatedGpu gpu;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name): NVIDIA's
struct CUevent_st {
    double ms = 0;
};

// Defines a function that ignores its arguments.
#define WG_RETURNS(result, name)                           \
    CUresult any_##name() __asm__(WG_EXPORTED_NAME(name)); \
    CUresult any_##name() {                                \
        return result;                                     \
    }

extern "C" {

wg::SimulatedGpu* simulated_gpu() {
    return &gpu;
}

// clang-format off
WG_RETURNS(CUDA_SUCCESS, cuInit)
WG_RETURNS(CUDA_SUCCESS, cuGetErrorString)
WG_RETURNS(CUDA_SUCCESS, cuDeviceGet)
WG_RETURNS(CUDA_SUCCESS, cuDeviceTotalMem)
WG_RETURNS(CUDA_SUCCESS, cuDevicePrimaryCtxRetain)
WG_RETURNS(CUDA_SUCCESS, cuDevicePrimaryCtxRelease)
WG_RETURNS(CUDA_SUCCESS, cuCtxSetCurrent)
WG_RETURNS(CUDA_SUCCESS, cuMemFree)
WG_RETURNS(CUDA_SUCCESS, cuMemsetD32)
WG_RETURNS(CUDA_SUCCESS, cuMemcpyHtoD)
WG_RETURNS(CUDA_SUCCESS, cuModuleLoadData)
WG_RETURNS(CUDA_SUCCESS, cuModuleUnload)
WG_RETURNS(CUDA_SUCCESS, cuModuleGetFunction)
WG_RETURNS(CUDA_SUCCESS, cuLinkCreate)
WG_RETURNS(CUDA_SUCCESS, cuLinkAddData)
WG_RETURNS(CUDA_SUCCESS, cuLinkDestroy)
WG_RETURNS(CUDA_SUCCESS, cuFuncGetAttribute)
WG_RETURNS(CUDA_SUCCESS, cuFuncSetAttribute)
WG_RETURNS(CUDA_SUCCESS, cuOccupancyMaxActiveBlocksPerMultiprocessor)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuMemsetD8)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuMemcpyDtoDAsync)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuModuleLoadDataEx)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuModuleGetGlobal)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuLaunchCooperativeKernel)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuMemAddressFree)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuMemCreate)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuMemRelease)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuMemMap)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuMemUnmap)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuMemSetAccess)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuMemAllocHost)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuMemFreeHost)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuMemcpyHtoDAsync)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuMemcpyDtoHAsync)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuStreamCreate)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuStreamDestroy)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuStreamWaitEvent)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuStreamBeginCapture)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuStreamEndCapture)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuGraphInstantiateWithFlags)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuGraphLaunch)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuGraphDestroy)
WG_RETURNS(CUDA_ERROR_NOT_SUPPORTED, cuGraphExecDestroy)
// clang-format on

CUresult cuDriverGetVersion(int* version) {
    *version = 12090;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int* count) {
    *count = 1;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char* name, int bytes, CUdevice /*device*/) {
    std::strncpy(name, "A laptop's GPU", bytes);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute which, CUdevice /*device*/) {
    switch (which) {
        case CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT: *value = gpu.is_under_wddm ? 1 : 0; break;
        case CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS: *value = gpu.is_under_wddm ? 0 : 1; break;
        case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: *value = 7; break;
        case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: *value = 5; break;
        case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: *value = 14; break;
        default: *value = 32;
    }
    return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr* address, size_t /*bytes*/) {
    *address = gpu.last_allocation += 1 << 30;
    return CUDA_SUCCESS;
}

CUresult cuMemGetAllocationGranularity(size_t* bytes, const CUmemAllocationProp* /*properties*/,
                                       CUmemAllocationGranularity_flags /*option*/) {
    *bytes = 2 << 20;
    return CUDA_SUCCESS;
}

CUresult cuMemAddressReserve(CUdeviceptr* /*address*/, size_t /*bytes*/, size_t /*alignment*/,
                             CUdeviceptr /*wanted*/, unsigned long long /*flags*/) {
    gpu.was_asked_for_an_address = true;
    return CUDA_ERROR_OUT_OF_MEMORY;
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr /*from*/, size_t bytes) {
    std::memset(to, 0, bytes);
    return CUDA_SUCCESS;
}

CUresult cuLinkComplete(CUlinkState /*linker*/, void** cubin, size_t* bytes) {
    *cubin = &gpu;
    *bytes = 1;
    return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction /*function*/, unsigned x, unsigned y, unsigned z, unsigned /*block_x*/,
                        unsigned /*block_y*/, unsigned /*block_z*/, unsigned /*shared_bytes*/,
                        CUstream /*stream*/, void** arguments, void** /*extra*/) {
    const uint64_t blocks = uint64_t{x} * y * z;
    const double milliseconds = gpu.block_ms * static_cast<double>(blocks);
    gpu.clock_ms += milliseconds;
    gpu.queued_ms += milliseconds;
    gpu.longest_ms = std::max(gpu.longest_ms, gpu.queued_ms);
    gpu.fewest_blocks = std::min(gpu.fewest_blocks, blocks);
    std::memcpy(&gpu.first_argument, arguments[0], sizeof gpu.first_argument);
    return CUDA_SUCCESS;
}

CUresult cuStreamSynchronize(CUstream /*stream*/) {
    gpu.queued_ms = 0;
    return CUDA_SUCCESS;
}

CUresult cuEventCreate(CUevent* event, unsigned /*flags*/) {
    *event = new CUevent_st;
    return CUDA_SUCCESS;
}

CUresult cuEventDestroy(CUevent event) {
    delete event;
    return CUDA_SUCCESS;
}

CUresult cuEventRecord(CUevent event, CUstream /*stream*/) {
    event->ms = gpu.clock_ms;
    return CUDA_SUCCESS;
}

#undef cuEventElapsedTime
CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end) {
    *milliseconds = static_cast<float>(end->ms - start->ms);
    return CUDA_SUCCESS;
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
