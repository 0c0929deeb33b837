// One time step of the wave equation on a grid. A cell keeps its velocity, and is pulled towards
// the heights of its four neighbours. One work-item computes one cell.
// A cell needs no past height but its own, so the future can overwrite the past.

// No fused multiply-add, so that every device gives the same bits as the host.
#pragma OPENCL FP_CONTRACT OFF

// `stiffness` is the square of the wave's speed, in cells per step. The rim stays as it is.
kernel void advance(int width, int height, global const float* stiffness, global const float* now,
                    global float* past_then_next) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x < 1 || x >= width - 1 || y < 1 || y >= height - 1) return;

    const int i = y * width + x;
    const float pull = now[i - 1] + now[i + 1] + now[i - width] + now[i + width] - 4 * now[i];
    past_then_next[i] = 2 * now[i] - past_then_next[i] + stiffness[i] * pull;
}
