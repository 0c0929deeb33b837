// Precedes a task while Oclgrind counts its instructions. The counts do not say how much an
// asynchronous copy moves, so plain loops take their place. They also share standard output with
// printf, which is therefore silenced.
// clang-format off
#define printf(...) 0
#define COURSE_COPY(to, from, count, to_step, from_step, event) ({ \
    size_t course_first = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * \
                          get_local_size(0) + get_local_id(0); \
    size_t course_items = get_local_size(0) * get_local_size(1) * get_local_size(2); \
    for (size_t course_i = course_first; course_i < (count); course_i += course_items) \
        (to)[course_i * (to_step)] = (from)[course_i * (from_step)]; \
    course_event(event); })
event_t course_event(event_t event) { return event; }
__attribute__((overloadable)) size_t course_step(const local void* p, size_t s) { return 1; }
__attribute__((overloadable)) size_t course_step(const global void* p, size_t s) { return s; }
#define async_work_group_copy(to, from, count, event) COURSE_COPY(to, from, count, 1, 1, event)
#define async_work_group_strided_copy(to, from, count, step, event) \
    COURSE_COPY(to, from, count, course_step(to, step), course_step(from, step), event)
#define wait_group_events(count, events) barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
