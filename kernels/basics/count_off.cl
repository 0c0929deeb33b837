// The smallest kernel that shows it ran: each work-item writes down its place in its work-group.

kernel void count_off(global uint* places) {
    places[get_global_id(0)] = get_local_id(0);
}
