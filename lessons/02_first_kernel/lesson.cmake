# raw.cpp is a whole program. Inside the lesson, main.cpp supplies main() instead.
target_compile_definitions(${lesson} PRIVATE INSIDE_LESSON)
