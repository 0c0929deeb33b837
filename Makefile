# Forwards to CMake and course.py. The build logic is in CMakeLists.txt.
PYTHON ?= python3
BUILD := $(or $(OPENCL_COURSE_BUILD),build)

.PHONY: all verify test clean

all:
	@cmake -P common/cmake/build.cmake

verify:
	@$(PYTHON) course.py verify $(if $(DEVICE),--device "$(DEVICE)") $(ARGS)

test:
	@cmake -DOPTIONS=-DCOURSE_TESTS=ON -P common/cmake/build.cmake
	@"$(BUILD)/bin/unit_tests" --gtest_brief=1
	@.venv/bin/python -m pytest

clean:
	@cmake --build "$(BUILD)" --target clean
