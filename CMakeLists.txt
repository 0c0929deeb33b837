cmake_minimum_required(VERSION 3.20)
project(opencl_course VERSION 1.0.0 LANGUAGES C CXX)

option(COURSE_TESTS "Build the unit tests, which need GoogleTest" OFF)
option(COURSE_WERROR "Treat compiler warnings as errors" OFF)
option(COURSE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(COURSE_FUZZ "Build the fuzzers in tests/fuzz, which need Clang and COURSE_SANITIZE" OFF)
option(COURSE_UNITY "Compile the small files of each library together, which is faster" ON)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" whole_course)
if(whole_course)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(common/cmake/dependencies.cmake)
include(common/cmake/add_lesson.cmake)

add_course_library(cl_helper OpenCL::OpenCL)
add_library(cl_helper::cl_helper ALIAS cl_helper)
compile_together(cl_helper device error event kernel launch limits program source sweep timeline)
set_source_files_properties(common/cl_helper/course_files.cpp PROPERTIES
  COMPILE_DEFINITIONS "COURSE_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
# So that another project can link it into a shared library.
set_target_properties(cl_helper PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_course_library(convolve cl_helper)
add_library(cl_helper::convolve ALIAS convolve)
compile_together(convolve choice convolve margin steps)

add_course_library(sgemm cl_helper)
add_library(cl_helper::sgemm ALIAS sgemm)
compile_together(sgemm choice cpu_blocks cpu_packed dot_products operands rearrange sgemm tiled)
skip_optimisation(sgemm) # the kernels do the work

set_target_properties(convolve sgemm PROPERTIES
  POSITION_INDEPENDENT_CODE ON EXCLUDE_FROM_ALL "$<NOT:$<BOOL:${whole_course}>>")

# Inside another project, as with FetchContent, cl_helper is all that is built.
if(NOT whole_course)
  return()
endif()

add_course_library(host fmt::headers)
compile_together(host compare files npy random text)

# Picture and filter files are a library apart, so that only the lessons that use them link decoders.
add_course_library(host/pictures host)
target_link_libraries(pictures PRIVATE
  pictures::giflib pictures::libjpeg pictures::libpng pictures::zlib)
compile_together(host/pictures as_seen bmp filter gif jpeg netpbm png read write)
# The decoders' error handlers throw, which MSVC does not expect from a C function unless told.
target_compile_options(pictures PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/EHc-,-O2>)

add_course_library(harness cl_helper host)
target_link_libraries(harness PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
compile_together(harness choices clocks json lesson measure run table trace tuning winner)
# Nothing in these two is timed, and optimising them would double the time of a first build.
skip_optimisation(cl_helper harness)

add_course_library(matmul harness sgemm)
compile_together(matmul judge matmul problem)
add_course_library(matmul/peak matmul)

find_package(Threads REQUIRED)
add_course_library(convolution convolve harness pictures Threads::Threads)
compile_together(convolution by_rows convolution filters problem trials)

file(GLOB manifests CONFIGURE_DEPENDS lessons/*/lesson.json)
foreach(manifest IN LISTS manifests)
  add_lesson("${manifest}")
endforeach()

# Lessons that test_released.py builds, to show that the released interfaces still work.
file(GLOB released tests/released/lessons/*/lesson.json)
foreach(manifest IN LISTS released)
  add_lesson("${manifest}" EXCLUDE_FROM_ALL)
endforeach()

include(common/cmake/exercises.cmake)
include(common/cmake/virtual_gpu.cmake)
include(common/cmake/oclgrind_plugins.cmake)
include(common/cmake/install.cmake)

if(COURSE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(COURSE_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
