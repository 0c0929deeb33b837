file(GLOB sources CONFIGURE_DEPENDS cpp/*.cpp)
file(GLOB core_sources CONFIGURE_DEPENDS cpp/core/*.cpp)
add_executable(unit_tests ${sources} ${core_sources})
apply_course_options(unit_tests)
skip_optimisation(unit_tests)
target_link_libraries(unit_tests PRIVATE portable convolution peak pictures GTest::gtest_main)
target_compile_definitions(unit_tests PRIVATE "OPENCL_HEADER=\"${OpenCL_INCLUDE_DIR}/CL/cl.h\"")
add_test(NAME unit_tests COMMAND unit_tests)

# GoogleTest's headers take longer to read than these files take to compile.
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ${COURSE_UNITY} UNITY_BUILD_MODE GROUP)
set_source_files_properties(${core_sources} PROPERTIES UNITY_GROUP core)
