// Exercise 05: copy the elements of x that are greater than threshold to the front of kept, in
// any order, and leave their number in count[0], which starts as 0. Work-groups have 64 items.
// Goal: at most one atomic on global memory for each work-group.
kernel void keep_above(int n, float threshold, global const float* x, global float* kept,
                       global int* count) {
    // Your code goes here.
}
