// Where a thread runs, packed as ThreadId in app/trace/trace.h.
#extension GL_KHR_shader_subgroup_ballot : require
#ifdef HAS_SM_IDS
#extension GL_NV_shader_sm_builtins : require
#endif

uvec2 thread_id(uint warp, uint lane) {
#ifdef HAS_SM_IDS
    // gl_WarpIDNV is a slot on the SM, which many warps use in turn. It does not name a warp.
    return uvec2(warp, gl_SMIDNV | gl_WarpIDNV << 16 | lane << 24);
#else
    return uvec2(warp, lane << 24);
#endif
}
