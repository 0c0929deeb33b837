target_link_libraries(${lesson}_driver PUBLIC portable)
set(own_libraries "$<TARGET_FILE:portable>")

# While grading, a task can read build/ but not lessons/, so it includes copies of the headers.
set(copies "${PROJECT_BINARY_DIR}/exercises/${lesson}")
file(GLOB headers CONFIGURE_DEPENDS "${folder}/../portable/*.hpp")
foreach(header IN LISTS headers)
  get_filename_component(name "${header}" NAME)
  configure_file("${header}" "${copies}/portable/${name}" COPYONLY)
endforeach()
target_include_directories(${lesson}_starter BEFORE PRIVATE "${copies}")
