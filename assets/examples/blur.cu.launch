Warpglass launch 1
kernel: blur
grid: 32x32
block: 32x32
args: in=1024*1024:random out=1024*1024:zero side=1024
