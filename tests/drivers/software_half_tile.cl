// Gives warpgroup.cl its sums on a device with no tensor cores. Each item reads the packed halves
// of a tile where wgmma would look for them.

float packed_half(global const uint4* tile, int bytes_in_round, int line, int i) {
    const int bytes = i / 16 * bytes_in_round + line / 8 * 256 + i % 16 / 8 * 128 + line % 8 * 16;
    return vload_half(bytes / 2 + i % 8, (global const half*)tile);
}

__attribute__((noinline)) void software_sums(float* sums, global const uint4* a,
                                             global const uint4* b, int2 corner, int rounds) {
    a += 2 * rounds * corner.y;
    b += 2 * rounds * corner.x;
    for (int j = 0; j < 128; ++j) {
        const int row = get_local_id(0) / 32 * 16 + lane_g() + j % 4 / 2 * 8;
        const int column = j / 4 * 8 + 2 * lane_t() + j % 2;
        sums[j] = 0.0f;
        for (int i = 0; i < 16 * rounds; ++i) {
            sums[j] += packed_half(a, BYTES_OF_A, row, i) * packed_half(b, BYTES_OF_B, column, i);
        }
    }
}
