// A workgroup is Vulkan's block. Its shape is
// set at launch, as in CUDA.
layout(local_size_x_id = 0,
       local_size_y_id = 1) in;

// A kernel's arguments: buffers, then numbers.
#define BUFFER(slot, contents) \
  layout(binding = slot)       \
  buffer Buffer##slot { contents; }
#define NUMBERS(list)   \
  layout(push_constant) \
  uniform Numbers { list; }
