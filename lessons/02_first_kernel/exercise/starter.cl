// Exercise 02: out[i] = alpha * x[i] + y[i], for i from 0 to n - 1.
// The host launches work-groups of 64 items, as many as it takes to cover n elements.
kernel void scale_add(int n, float alpha, global const float* x, global const float* y,
                      global float* out) {
    // Your code goes here.
}
