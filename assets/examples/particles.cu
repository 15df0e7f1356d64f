// Moves each particle, and bounces it off the floor. It uses
// few of a particle's bytes. How many does it move?
struct Particle {
    float x, y, z, mass;
    float vx, vy, vz, age;
};

__global__ void fall(Particle* all, int count, float dt) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    float vy = all[i].vy - 9.81f * dt;
    float y = all[i].y + vy * dt;
    if (y < 0) {
        y = -y;
        vy = -0.8f * vy;
    }
    all[i].y = y;
    all[i].vy = vy;
}
