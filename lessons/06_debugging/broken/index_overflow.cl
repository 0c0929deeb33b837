// Wrong on purpose. It should pick `kept` evenly spaced elements out of n, one an item.

kernel void thin_out(uint n, uint kept, global const uchar* x, global uchar* out) {
    const uint i = get_global_id(0);
    if (i < kept) out[i] = x[i * n / kept];
}
