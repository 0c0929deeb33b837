// Exercise 12: split each float into two halves, and join them again.
// One work-item per element, in groups of 64. The last group may reach beyond n.
#define LOW_SCALE 2048.0f

// high = x, rounded to a half. low = (x - high) * LOW_SCALE, rounded to a half.
kernel void split(int n, global const float* x, global half* high, global half* low) {
    // Your code goes here.
}

// out = high + low / LOW_SCALE.
kernel void join(int n, global const half* high, global const half* low, global float* out) {
    // And here.
}
