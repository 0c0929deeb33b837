// Exercise 11: d[row][column] = the squared distance between point `row` of p and point `column`
// of q. p is m x k, q is n x k and d is m x n, all row-major.
// There is one work-item for every SIDE x SIDE elements of d, with dimension 0 along n.
// Goal: at most a third of the loads that one item per element would do.
#define SIDE 4

kernel void distances(int m, int n, int k, global const float* p, global const float* q,
                      global float* d) {
    // Your code goes here.
}
