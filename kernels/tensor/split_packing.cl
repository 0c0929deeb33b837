// Scales, splits and packs both operands of split_warpgroup.cl, in one launch. A group owns 8
// lines, which are rows of A or columns of B. It walks along them twice: to find the largest
// element of each, and then to write the halves. No other group touches these lines, so no second
// launch and no atomic on global memory is needed. Nothing here needs tensor cores.
//
// A packed operand is made of tiles of 128 lines, and a tile of rounds of 16 terms. A round holds
// the high halves and then the low ones, each as the squares of 8 x 8 that wgmma reads. An item
// takes 8 terms of one line at a time, an octet, whose halves fill a uint4.

#include "halves.cl"
#include "lines.cl"

#define LINES_PER_GROUP 8
#define ITEMS_PER_LINE 32

// The sum is padded with zeros to whole stages of 64 terms.
int octets_of(int k) {
    return (k + 63) / 64 * 8;
}

// One row of A or column of B. A line beyond the last has no terms.
typedef struct {
    global const float* first;
    int stride;
    int terms;
    int sign;  // of the balance: A is multiplied by it, and B divided
} Source;

float8 read_octet(Source line, int octet) {
    const int terms_left = line.terms - 8 * octet;
    global const float* from = line.first + (size_t)8 * octet * line.stride;
    if (line.stride == 1 && line.terms % 4 == 0 && terms_left >= 8) {
        return (float8)(((global const float4*)from)[0], ((global const float4*)from)[1]);
    }
    float values[8];
#pragma unroll
    for (int j = 0; j < 8; ++j) values[j] = j < terms_left ? from[j * line.stride] : 0.0f;
    return vload8(0, values);
}

// Multiplying by a power of two is several times quicker than ldexp. Where the product overflows,
// the line counts as not finite, and guard.cl takes over.
float8 balanced(float8 values, int8 shifts) {
    return values * as_float8((127 + shifts) << 23);
}

// Without their signs, floats compare as their bits do, and NaN is the largest.
uint largest_bits(float8 values) {
    const uint8 bits = as_uint8(values) & 0x7FFFFFFF;
    const uint4 four = max(bits.lo, bits.hi);
    return max(max(four.x, four.y), max(four.z, four.w));
}

void find_largest(Source source, int k, global const int8* balance, local Line* record) {
    // No line is scaled up by over 2^100. What balanced() loses by underflow then stays negligible.
    uint largest = as_uint(0x1p-86f);
    for (int octet = get_local_id(1); octet < octets_of(k); octet += ITEMS_PER_LINE) {
        const float8 values = balanced(read_octet(source, octet), source.sign * balance[octet]);
        largest = max(largest, largest_bits(values));
    }
    atomic_max(&record->largest, magnitude_of(as_float(largest), 0));
}

void store_octet(global uint4* packed, int k, int line, int octet, float8 values) {
    const size_t round = (size_t)(line / 128) * (octets_of(k) / 2) + octet / 2;
    const int square = line % 128 / 8 * 2 + octet % 2;
    global uint4* high = packed + round * 512 + square * 8 + line % 8;
    const float8 low = values - (float8)(rounded_to_half(values.lo), rounded_to_half(values.hi));
    high[0] = pairs_of_halves(values.even, values.odd);
    high[256] = pairs_of_halves(low.even, low.odd);
}

void split_line(Source source, int k, global const int8* balance, local Line* record,
                global uint4* packed, int line) {
    const float scale = ldexp(1.0f, shift_of(record->largest));
    int8 is_small = 0;
    float total = 0.0f;
    for (int octet = get_local_id(1); octet < octets_of(k); octet += ITEMS_PER_LINE) {
        const float8 values = read_octet(source, octet);
        const float8 scaled = balanced(values, source.sign * balance[octet]) * scale;
        store_octet(packed, k, line, octet, scaled);
        is_small |= values != 0.0f && fabs(scaled) < SMALL;
        total += dot(fabs(scaled.lo) + fabs(scaled.hi), (float4)(1.0f));
    }
    if (any(is_small)) atomic_or(&record->has_small, 1);
    atomic_add(&record->total, convert_uint_sat(ceil(total / TOTAL_UNIT)));
}

// The first groups take A and the others B. Both are padded to whole tiles, as are the records.
kernel __attribute__((reqd_work_group_size(LINES_PER_GROUP, ITEMS_PER_LINE, 1))) void pack(
    int m, int n, int k, global const float* restrict a, global const float* restrict b,
    global const int8* restrict balance, global uint4* restrict packed_a,
    global uint4* restrict packed_b, global Line* rows_of_a, global Line* columns_of_b) {
    const int padded_rows = (m + 127) / 128 * 128;
    const bool is_b = get_global_id(0) >= padded_rows;
    const int line = get_global_id(0) - (is_b ? padded_rows : 0);
    const Source row = {a + min(line, m - 1) * k, 1, line < m ? k : 0, 1};
    const Source column = {b + min(line, n - 1), n, line < n ? k : 0, -1};
    const Source source = is_b ? column : row;

    local Line records[LINES_PER_GROUP];
    local Line* record = &records[get_local_id(0)];
    if (get_local_id(1) == 0) record->largest = record->has_small = record->total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    find_largest(source, k, balance, record);
    barrier(CLK_LOCAL_MEM_FENCE);
    split_line(source, k, balance, record, is_b ? packed_b : packed_a, line);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(1) == 0) (is_b ? columns_of_b : rows_of_a)[line] = *record;
}
