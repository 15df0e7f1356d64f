#include "backends/cuda/blas.h"

#include "backends/cuda/driver.h"
#include "backends/cuda/installation.h"
#include "core/error.h"

namespace wg::cuda {

Blas::Blas() {
    const auto library = open_toolkit_library("cublas", driver().major_version());
    if (!library)
        throw DeviceError("cuBLAS was not found. {}", how_to_install("the CUDA Toolkit", "libcublas"));
    void* handle = nullptr;
    if (const int status = library->function<int(void**)>("cublasCreate_v2")(&handle); status != 0) {
        throw DeviceError("cuBLAS failed to start, with status {}.", status);
    }
    handle_ = {handle, library->function<int(void*)>("cublasDestroy_v2")};
    geam_ = library->function<Geam>("cublasSgeam");
    gemm_ = library->function<Gemm>("cublasGemmEx");
}

void Blas::transpose(CUdeviceptr in, CUdeviceptr out, Extent size) const {
    constexpr int as_is = 0;
    constexpr int transposed = 1;
    const float one = 1;
    const float zero = 0;
    const int status = geam_(handle_.get(), transposed, as_is, size.height, size.width, &one, in, size.width,
                             &zero, out, size.height, out, size.height);
    if (status != 0) throw DeviceError("cublasSgeam failed, with status {}.", status);
}

void Blas::multiply(CUdeviceptr a, CUdeviceptr b, CUdeviceptr c, int side, bool is_half) const {
    constexpr int as_is = 0;
    constexpr int fp32 = 0;
    constexpr int fp16 = 2;
    constexpr int compute_in_fp32 = 68;
    constexpr int any_algorithm = -1;
    const int input = is_half ? fp16 : fp32;
    const float one = 1;
    const float zero = 0;
    // cuBLAS is column-major, so a and b are swapped.
    const int status = gemm_(handle_.get(), as_is, as_is, side, side, side, &one, b, input, side, a, input,
                             side, &zero, c, fp32, side, compute_in_fp32, any_algorithm);
    if (status != 0) throw DeviceError("cublasGemmEx failed, with status {}.", status);
}

}  // namespace wg::cuda
