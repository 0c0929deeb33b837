// An exclusive scan in place. One item per span of numbers: add up each span, scan those sums in
// the same way, then run through each span again. Sums stop at the largest uint and never wrap.
#include "state.h"

kernel void sum_spans(int count, global const uint* numbers, global uint* sums) {
    const int span = get_global_id(0);
    if (span * SPAN >= count) return;
    uint sum = 0;
    for (int i = span * SPAN; i < min(count, (span + 1) * SPAN); ++i) {
        sum = add_sat(sum, numbers[i]);
    }
    sums[span] = sum;
}

// The last span also leaves the total, in numbers[count].
kernel void scan_spans(int count, global uint* numbers, global const uint* scanned_sums) {
    const int span = get_global_id(0);
    if (span * SPAN >= count) return;
    const int end = min(count, (span + 1) * SPAN);
    uint sum = span == 0 ? 0 : scanned_sums[span];
    for (int i = span * SPAN; i < end; ++i) {
        const uint number = numbers[i];
        numbers[i] = sum;
        sum = add_sat(sum, number);
    }
    if (end == count) numbers[count] = sum;
}
