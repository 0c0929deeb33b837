// Counts the peaks of x in each of `bins` equal stretches, one element an item. A group of 64
// first copies its elements, and one more on each side, to local memory.
#define GROUP 64

float element_or_zero(global const float* x, int n, int i) {
    return i >= 0 && i < n ? x[i] : 0.0f;
}

// Bug 1: the product passes 32 bits, though the quotient is small. Only a large case shows it.
uint bin_of(uint i, uint bins, uint n) {
    return (ulong)i * bins / n;
}

kernel void count_peaks(int n, int bins, global const float* x, global int* counts) {
    local float tile[GROUP + 2];
    const int i = get_global_id(0);
    const int place = get_local_id(0) + 1;

    tile[place] = element_or_zero(x, n, i);
    if (place == 1) tile[0] = element_or_zero(x, n, i - 1);
    if (place == GROUP) tile[GROUP + 1] = element_or_zero(x, n, i + 1);
    // Bug 2: the flag names the memory that the barrier puts in order, and the tile is local.
    barrier(CLK_LOCAL_MEM_FENCE);

    // Bug 3: the last element has no right neighbour, and was compared with the padding.
    // Returning is safe here, since no barrier follows.
    if (i < 1 || i >= n - 1) return;
    if (tile[place] > tile[place - 1] && tile[place] > tile[place + 1]) {
        // Bug 4: the peaks of one stretch share a counter, and += lets them overwrite each other.
        atomic_inc(&counts[bin_of(i, bins, n)]);
    }
}
