// One work-item follows a chain of nodes, each of which holds the place of the next. A load
// cannot start before the last one has arrived, so the time of a hop is the memory's latency.
// The order is random, to defeat prefetching, and no two nodes share a cache line.

kernel void chase(global const uint* nodes, uint hops, global uint* checksum) {
    uint at = 0;
    uint sum = 0;
    for (uint hop = 0; hop < hops; ++hop) {
        at = nodes[at];
        sum += at;
    }
    *checksum = sum;
}

// Not timed: lays the nodes out NODE_WORDS apart.
kernel void spread(global const uint* next, global uint* nodes) {
    const size_t node = get_global_id(0);
    nodes[node * NODE_WORDS] = next[node] * NODE_WORDS;
}

// Not timed: reads every node, so that the caches hold as much of the chain as they can.
// A compiler must not remove a volatile read.
kernel void touch(volatile global const uint* nodes) {
    (void)nodes[get_global_id(0) * NODE_WORDS];
}
