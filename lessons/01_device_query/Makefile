include ../../common/lesson.mk
