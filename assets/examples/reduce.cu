// Each block adds up 256 numbers. Which line wastes the most?
#include <cstdio>
#include <vector>

const int threads = 256;

__global__ void sum(const float* in, float* out, int n) {
    __shared__ float part[threads];
    int t = threadIdx.x;
    int i = blockIdx.x * threads + t;
    part[t] = i < n ? in[i] : 0;
    __syncthreads();
    for (int gap = 1; gap < threads; gap *= 2) {
        int at = 2 * gap * t;
        if (at < threads)
            part[at] += part[at + gap];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = part[0];
}

// One way to mend it.
__global__ void sum_halving(const float* in, float* out,
                            int n) {
    __shared__ float part[threads];
    int t = threadIdx.x;
    int i = blockIdx.x * threads + t;
    part[t] = i < n ? in[i] : 0;
    __syncthreads();
    for (int gap = threads / 2; gap > 0; gap /= 2) {
        if (t < gap)
            part[t] += part[t + gap];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = part[0];
}

int main() {
    const int n = 1 << 20, blocks = n / threads;
    std::vector<float> ones(n, 1), sums(blocks);
    float *in, *out;
    cudaMalloc(&in, 4 * n);
    cudaMalloc(&out, 4 * blocks);
    cudaMemcpy(in, ones.data(), 4 * n, cudaMemcpyDefault);
    sum<<<blocks, threads>>>(in, out, n);
    cudaMemcpy(sums.data(), out, 4 * blocks, cudaMemcpyDefault);
    std::printf("%g\n", sums[0]);
}
