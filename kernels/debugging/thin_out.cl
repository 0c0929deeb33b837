// Picks `kept` evenly spaced elements out of n, one an item. The index fits in 32 bits, but the
// product on the way to it does not, so one factor is widened before the multiplication.

kernel void thin_out(uint n, uint kept, global const uchar* x, global uchar* out) {
    const uint i = get_global_id(0);
    if (i < kept) out[i] = x[(ulong)i * n / kept];
}
