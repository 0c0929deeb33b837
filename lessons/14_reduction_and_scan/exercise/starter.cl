// Exercise 14: partial[g] = the sum of x[i] * y[i] over the elements of work-group g.
// Groups have 64 items, one for each element. The last group may reach beyond n.
#define GROUP 64

kernel void partial_dot(int n, global const float* x, global const float* y,
                        global float* partial) {
    // Your code goes here.
}
