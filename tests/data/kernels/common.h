#pragma once
#include <cstdio>

#define CHECK(call)                                                  \
    do {                                                             \
        if ((call) != cudaSuccess) fprintf(stderr, "failed { here"); \
    } while (0)
#define BOTH __host__ __device__

BOTH inline int index_of(int row, int column, int n) {
    return row * n + column;
}

inline void fill(float* data, int n) {
    for (int i = 0; i < n; ++i) data[i] = rand();
}
