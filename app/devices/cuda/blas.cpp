#include "devices/cuda/blas.h"

#include "core/error.h"
#include "devices/cuda/driver.h"

namespace wg::cuda {

Blas::Blas() {
    const auto library = open_toolkit_library("cublas", driver().major_version());
    if (!library)
        throw DeviceError(
            "cuBLAS was not found. Install the CUDA toolkit or conda-forge's libcublas, and set CUDA_PATH.");
    void* handle = nullptr;
    if (const int status = library->function<int(void**)>("cublasCreate_v2")(&handle); status != 0) {
        throw DeviceError("cuBLAS failed to start, with status {}.", status);
    }
    handle_ = {handle, library->function<int(void*)>("cublasDestroy_v2")};
    geam_ = library->function<Geam>("cublasSgeam");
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

}  // namespace wg::cuda
