Warpglass launch 1
kernel: fall
grid: 4096
block: 256
args: all=1048576:random count=1048576 dt=0.02
