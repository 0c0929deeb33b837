# What `course.py check` runs. No target here holds a student's work, so a task that does not
# compile never breaks the build.

add_course_library(exercise cl_helper host)
target_link_libraries(exercise PRIVATE nlohmann_json::nlohmann_json)

add_executable(exercise_runner common/exercise/runner/driver.cpp)
apply_course_options(exercise_runner)
target_link_libraries(exercise_runner PRIVATE exercise)
skip_optimisation(exercise exercise_runner)

set(loader "${OpenCL_LIBRARY}")
if(NOT OpenCL_FOUND)
  set(loader "$<TARGET_LINKER_FILE:OpenCL::OpenCL>")
endif()

# A host exercise's driver becomes a library. NN_name_starter proves that it links.
file(GLOB drivers CONFIGURE_DEPENDS lessons/*/exercise/driver.cpp)
foreach(driver IN LISTS drivers)
  get_filename_component(folder "${driver}" DIRECTORY)
  get_filename_component(lesson "${folder}" DIRECTORY)
  get_filename_component(lesson "${lesson}" NAME)
  add_library(${lesson}_driver STATIC EXCLUDE_FROM_ALL "${driver}")
  target_link_libraries(${lesson}_driver PUBLIC exercise)
  add_executable(${lesson}_starter EXCLUDE_FROM_ALL "${folder}/starter.cpp")
  target_link_libraries(${lesson}_starter PRIVATE exercise ${lesson}_driver)
  apply_course_options(${lesson}_driver)
  apply_course_options(${lesson}_starter)
  skip_optimisation(${lesson}_driver ${lesson}_starter)
  # A starter leaves its parameters unused.
  target_compile_options(${lesson}_starter PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/w,-w>)

  # An exercise that needs a library of its lesson's lists the file in `own_libraries`.
  set(own_libraries "")
  include("${folder}/exercise.cmake" OPTIONAL)

  # The checker compiles a task.cpp itself, with these: one `key=value;value` a line.
  # The exercise library comes twice, since it and the driver call each other.
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/exercises/${lesson}.txt"
    CONTENT "version=1
compiler=${CMAKE_CXX_COMPILER}
family=${CMAKE_CXX_COMPILER_ID}
includes=$<TARGET_PROPERTY:${lesson}_starter,INCLUDE_DIRECTORIES>
libraries=$<TARGET_FILE:exercise>;$<TARGET_FILE:${lesson}_driver>;$<TARGET_FILE:exercise>;\
${own_libraries};$<TARGET_FILE:host>;$<TARGET_FILE:cl_helper>;${loader}
"
    CONDITION $<OR:$<CONFIG:Release>,$<NOT:$<BOOL:${CMAKE_CONFIGURATION_TYPES}>>>)
endforeach()
