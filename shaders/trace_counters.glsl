// Hands out warp numbers and places in a trace.
#include "thread_id.glsl"

layout(binding = 0) buffer Counters {
    uint records;  // keeps counting past the capacity, so that the host knows to try again with more
    uint warps;
    uint warp_size;
} counters;

// The lanes that call this together get one warp number, and consecutive places if they have a record.
void take_tickets(bool has_record, out uint warp, out uint place) {
    uvec4 writers = subgroupBallot(has_record);
    uvec2 tickets = uvec2(0);
    if (subgroupElect()) {
        tickets = uvec2(atomicAdd(counters.warps, 1), atomicAdd(counters.records, subgroupBallotBitCount(writers)));
        if (tickets.x == 0) counters.warp_size = gl_SubgroupSize;
    }
    tickets = subgroupBroadcastFirst(tickets);
    warp = tickets.x;
    place = tickets.y + subgroupBallotExclusiveBitCount(writers);
}
