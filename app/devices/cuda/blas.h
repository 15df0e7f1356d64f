#pragma once

#include <cuda.h>

#include <memory>

#include "core/image.h"

namespace wg::cuda {

// cuBLAS, loaded at run time, as the benchmark's yardstick.
class Blas {
public:
    // Throws DeviceError where it is not installed.
    Blas();

    // cublasSgeam on a row-major matrix of floats. Returns at once.
    void transpose(CUdeviceptr in, CUdeviceptr out, Extent size) const;

private:
    // Declared here, because building against cuBLAS's headers would add a gigabyte to the environment.
    using Geam = int(void*, int, int, int, int, const float*, CUdeviceptr, int, const float*, CUdeviceptr,
                     int, CUdeviceptr, int);

    std::shared_ptr<void> handle_;
    Geam* geam_;
};

}  // namespace wg::cuda
