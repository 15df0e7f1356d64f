#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/snapshot.h"

// Under Windows and WSL, a GPU cannot give memory the addresses that it had in the model. A launch can then
// be repeated only if all its pointers are in its parameters, where they can be changed.
namespace wg::cuda {

// `contents` is the snapshot's file of them. Throws DeviceError if the memory holds what may be a pointer.
void require_no_stored_pointers(const runtime::Snapshot& snapshot, std::string_view contents);

// Gives each part of the snapshot's memory the address that has the same index, and changes the parameters
// that point to its start. Throws DeviceError if one may point elsewhere in it.
void relocate(runtime::Snapshot& snapshot, std::span<const uint64_t> addresses);

}  // namespace wg::cuda
