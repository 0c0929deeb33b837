// Exercise 06: this kernel should count the peaks of x in each of `bins` equal stretches.
// It has four bugs. Groups have 64 items, and may hang over the end of x. counts starts as zeros.
#define GROUP 64

float element_or_zero(global const float* x, int n, int i) {
    return i >= 0 && i < n ? x[i] : 0.0f;
}

uint bin_of(uint i, uint bins, uint n) {
    return i * bins / n;
}

kernel void count_peaks(int n, int bins, global const float* x, global int* counts) {
    local float tile[GROUP + 2];
    const int i = get_global_id(0);
    const int place = get_local_id(0) + 1;

    tile[place] = element_or_zero(x, n, i);
    if (place == 1) tile[0] = element_or_zero(x, n, i - 1);
    if (place == GROUP) tile[GROUP + 1] = element_or_zero(x, n, i + 1);
    barrier(CLK_GLOBAL_MEM_FENCE);

    if (i < 1 || i >= n) return;
    if (tile[place] > tile[place - 1] && tile[place] > tile[place + 1]) {
        counts[bin_of(i, bins, n)] += 1;
    }
}
