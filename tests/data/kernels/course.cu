// Written as a course would hand it out: with headers, host code, and a main that must never run.
#include <cuda_runtime.h>
#include <stdint.h>

#include <iostream>
#include <vector>
#include "common.h"
using namespace std;

std::vector<float> in;

#define TILE 32
constexpr int side_of_block = TILE / 2;

__global__ void transpose(const float* __restrict__ in, float* __restrict__ out, int n) {
    __shared__ float tile[TILE][TILE];
    int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += 8) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * n + x];
    __syncthreads();
    x = blockIdx.y * TILE + threadIdx.x, y = blockIdx.x * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += 8) out[(y + j) * n + x] = tile[threadIdx.x][threadIdx.y + j];
}

__global__ void reduce_strided(const float* in, float* out) {
    extern __shared__ float part[];
    uint32_t t = threadIdx.x;
    part[t] = in[blockIdx.x * blockDim.x + t];
    __syncthreads();
    for (uint32_t s = 1; s < blockDim.x; s *= 2) {
        if (2 * s * t < blockDim.x) part[2 * s * t] += part[2 * s * t + s];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = part[0];
}

template <typename T, int Threads>
__global__ void __launch_bounds__(Threads) reduce_halving(const T* in, T* out) {
    __shared__ T sums[Threads];
    sums[threadIdx.x] = in[blockIdx.x * Threads + threadIdx.x];
    __syncthreads();
    for (int s = Threads / 2; s > 0; s /= 2) {
        if (threadIdx.x < s) sums[threadIdx.x] += sums[threadIdx.x + s];
        __syncthreads();
    }
    if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

__global__ void product_naive(const float* a, const float* b, float* c, int n) {
    int row = blockIdx.y * blockDim.y + threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += a[index_of(row, k, n)] * b[index_of(k, column, n)];
    c[row * n + column] = sum;
}

__global__ void product_tiled(const float* a, const float* b, float* c, int n) {
    __shared__ float left[side_of_block][side_of_block], right[side_of_block][side_of_block];
    int x = threadIdx.x, y = threadIdx.y;
    int row = blockIdx.y * side_of_block + y, column = blockIdx.x * side_of_block + x;
    float sum = 0;
    for (int start = 0; start < n; start += side_of_block) {
        left[y][x] = a[row * n + start + x];
        right[y][x] = b[(start + y) * n + column];
        __syncthreads();
        for (int k = 0; k < side_of_block; ++k) sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

namespace physics {
__constant__ float weights[3] = {0.25f, 0.5f, 0.25f};

__global__ void stencil(const float* in, float* out, int n) {
    __shared__ float near[256 + 2];
    int i = blockIdx.x * 256 + threadIdx.x;
    near[threadIdx.x + 1] = in[i];
    if (threadIdx.x == 0) near[0] = in[max(i - 1, 0)];
    if (threadIdx.x == 255) near[257] = in[min(i + 1, n - 1)];
    __syncthreads();
    out[i] = weights[0] * near[threadIdx.x] + weights[1] * near[threadIdx.x + 1] +
             weights[2] * near[threadIdx.x + 2];
}

struct Body {
    float x, y, z, vx, vy, vz;
    __host__ __device__ void move(float dt) { x += vx * dt, y += vy * dt, z += vz * dt; }
    void print() const { cout << "at {" << x << endl; }
};

__global__ void update(Body* bodies, size_t count, float dt) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) bodies[i].move(dt);
}
}  // namespace physics

class Timer {
public:
    Timer() : start_{} { CHECK(cudaEventCreate(&start_)); }

private:
    cudaEvent_t start_;
};

void transpose(float* from, float* to) {
    const int rows = 8;
    dim3 grid(8, 8), unused;
    dim3 threads(TILE, rows);
    transpose<<<grid, threads>>>(from, to, 256);
}

int main(int argc, char** argv) {
    Timer timer;
    product_tiled<<<dim3(8, 8), dim3(side_of_block, side_of_block)>>>(nullptr, nullptr, nullptr, 128);
    reduce_halving<float, 128><<<64, 128>>>(nullptr, nullptr);
    std::cout << R"(}" '})" << 1'000 << '}' << std::endl;
    return system("touch main_ran");
}
