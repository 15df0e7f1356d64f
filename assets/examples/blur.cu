// Averages each pixel with its four neighbours. The result is
// right, and swapping two letters makes it much faster.
__global__ void blur(const float* in, float* out, int side) {
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    int column = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < 1 || row >= side - 1) return;
    if (column < 1 || column >= side - 1) return;

    int i = row * side + column;
    float sum = in[i];
    sum += in[i - 1] + in[i + 1];
    sum += in[i - side] + in[i + side];
    out[i] = sum / 5;
}
