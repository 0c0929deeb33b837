# svm.cpp looks functions up while the program runs.
target_link_libraries(${lesson} PRIVATE ${CMAKE_DL_LIBS})
