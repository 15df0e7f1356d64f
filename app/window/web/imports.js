// What platform/web/fibers.cpp imports. These cannot go through emscripten::val, because the browser suspends only
// calls that have no JavaScript between them.
addToLibrary({
  warpglass_pause: '=Module["pause"]',
  warpglass_start_fiber: '=Module["startFiber"]',
});
