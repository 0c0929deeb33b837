// OpenCL 1.2 can exchange a float atomically, but not add to one. This builds the addition.

// Takes the total out, leaving 0, and puts it back with `value` added. Whatever other items left
// there in between comes back in exchange, and is carried into the next round.
void add_atomically(volatile global float* total, float value) {
    while (value != 0.0f) {
        const float taken = atomic_xchg(total, 0.0f);
        value = atomic_xchg(total, taken + value);
    }
}
