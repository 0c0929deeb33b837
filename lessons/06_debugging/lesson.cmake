# The lesson reads the JSON lines of its child processes, and holds a queue shut from a thread.
find_package(Threads REQUIRED)
target_link_libraries(${lesson} PRIVATE nlohmann_json::nlohmann_json Threads::Threads)
skip_optimisation(${lesson})
