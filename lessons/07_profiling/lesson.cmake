# Small files that share most of their headers compile much faster as one.
set_target_properties(${lesson} PROPERTIES UNITY_BUILD ${COURSE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
