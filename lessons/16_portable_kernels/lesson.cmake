# xsimd comes from the system, or else is fetched. That happens when this lesson is built, not
# when the course is configured, so that no other lesson waits for it or needs the network.
find_path(XSIMD_INCLUDE_DIR xsimd/xsimd.hpp)
add_library(portable_xsimd INTERFACE)
if(XSIMD_INCLUDE_DIR)
  target_include_directories(portable_xsimd SYSTEM INTERFACE "${XSIMD_INCLUDE_DIR}")
else()
  include(ExternalProject)
  ExternalProject_Add(fetch_xsimd EXCLUDE_FROM_ALL ON SOURCE_DIR "${PROJECT_BINARY_DIR}/_deps/xsimd"
    GIT_REPOSITORY https://github.com/xtensor-stack/xsimd.git GIT_TAG 13.2.0 GIT_SHALLOW ON
    UPDATE_COMMAND "" CONFIGURE_COMMAND "" BUILD_COMMAND "" INSTALL_COMMAND "")
  add_dependencies(portable_xsimd fetch_xsimd)
  target_include_directories(portable_xsimd SYSTEM INTERFACE "${PROJECT_BINARY_DIR}/_deps/xsimd/include")
endif()

set(not_msvc "$<NOT:$<CXX_COMPILER_ID:MSVC>>")

# The framework. Whoever compiles a kernel's body must do so without contraction.
file(GLOB framework CONFIGURE_DEPENDS "${folder}/portable/*.cpp")
add_library(portable STATIC ${framework})
apply_course_options(portable)
target_include_directories(portable PUBLIC "${folder}")
target_link_libraries(portable PUBLIC cl_helper host portable_xsimd)
target_compile_options(portable PUBLIC $<${not_msvc}:-ffp-contract=off>)
set_target_properties(portable PROPERTIES OPTIMIZE_DEPENDENCIES ON)

# Only the files that touch every pixel are optimised. The rest are compiled together, for speed.
skip_optimisation(portable ${lesson})
set(per_pixel portable/image.cpp portable/tile.cpp portable/merge.cpp)
list(TRANSFORM per_pixel PREPEND "${folder}/")
set(scalar_code "${folder}/steps.cpp" "${folder}/plain_blur.cpp" "${folder}/bits.cpp")
list(REMOVE_ITEM framework ${per_pixel})
list(REMOVE_ITEM sources ${scalar_code})
set_target_properties(portable ${lesson} PROPERTIES UNITY_BUILD ${COURSE_UNITY} UNITY_BUILD_MODE GROUP)
set_source_files_properties(${framework} ${sources} PROPERTIES UNITY_GROUP rest)
if(NOT COURSE_SANITIZE AND NOT MSVC)
  set_source_files_properties(${per_pixel} PROPERTIES COMPILE_OPTIONS -O2)
  # Scalar means scalar: the compiler may not vectorise on its own.
  set_source_files_properties(${scalar_code} PROPERTIES
    COMPILE_OPTIONS "-O2;-fno-tree-vectorize;-fno-tree-slp-vectorize")
endif()

# The instruction set never depends on the machine that builds. It is linked last, so that of any
# inline function that both sides have, the linker keeps the copy that runs on every CPU.
option(PORTABLE_AVX2 "On x86, compile lesson 16's SIMD code for AVX2 instead of SSE2" ON)
add_library(portable_wide STATIC "${folder}/wide/filters.cpp")
apply_course_options(portable_wide)
target_include_directories(portable_wide PRIVATE $<TARGET_PROPERTY:portable,INCLUDE_DIRECTORIES>)
target_link_libraries(portable_wide PRIVATE portable_xsimd OpenCL::OpenCL)
# GCC for Windows does not align the stack for AVX registers (its bug 54412), so it keeps to SSE2.
if(PORTABLE_AVX2 AND NOT MINGW AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  target_compile_options(portable_wide PRIVATE $<IF:${not_msvc},-mavx2,/arch:AVX2>)
endif()
target_link_libraries(${lesson} PRIVATE portable portable_wide)
