#pragma once

namespace wg {

// Lets long work pause for the page's frames and input. That needs WebAssembly's JavaScript Promise
// Integration (JSPI). In a browser without it, each piece of work runs to its end.
void run_long_work_on_fibers();

}  // namespace wg
