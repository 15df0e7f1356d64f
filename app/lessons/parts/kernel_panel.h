#pragma once

#include "trace/lab.h"
#include "view/view.h"

// What every lesson's CUDA panel has in common.
namespace wg {

// Long enough for a steady median, and short enough to answer a toggle at once.
constexpr Timing live_timing{.batches = 9};

// "CUDA" or "Vulkan compute".
std::string_view api_name(Language language);
Language language_of(ComputeLab& lab);

// Adds `kernel_ms` with its spread, the verdict of the check and, on a live device, the running chart.
// The chart gets a mark wherever `variant` changes.
void add_kernel_time(View& view, const KernelResult& result, const std::string& variant);
// Adds `kernel_ms` as unavailable, and says why.
void add_kernel_miss(View& view, const Miss& miss);

// The kernel's file first, then those that it includes.
Listing kernel_listing(const KernelRequest& request, Language language);

}  // namespace wg
