target_link_libraries(${lesson} PRIVATE Threads::Threads)

# Both are optional. A step that needs a missing one is skipped.
find_package(OpenMP QUIET COMPONENTS CXX)
if(OpenMP_CXX_FOUND)
  target_link_libraries(${lesson} PRIVATE OpenMP::OpenMP_CXX)
elseif(NOT MSVC)
  target_compile_options(${lesson} PRIVATE -Wno-unknown-pragmas)
endif()

# The C interface only: Open MPI's header would also bring in its obsolete C++ classes.
if(NOT CMAKE_CROSSCOMPILING)
  find_package(MPI QUIET COMPONENTS C)
endif()
if(MPI_C_FOUND)
  target_link_libraries(${lesson} PRIVATE MPI::MPI_C)
  target_compile_definitions(${lesson} PRIVATE HAVE_MPI OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
endif()

# Small files that share most of their headers compile much faster as one.
set_target_properties(${lesson} PROPERTIES UNITY_BUILD ${COURSE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
