// Not timed: makes every word hold its own index, so that a sum of words shows which were read.
kernel void number(global uint* words) {
    words[get_global_id(0)] = (uint)get_global_id(0);
}
