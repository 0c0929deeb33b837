// As little as a kernel can do and still prove that it ran: one item ticks off its launch.
kernel void tick(uint launch, global uint* ticks) {
    ticks[launch] = launch + 1;
}
