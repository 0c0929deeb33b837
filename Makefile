# Forwards to CMake, set-up and course.py. The build logic is in CMakeLists.txt.
PYTHON ?= python3
BUILD := $(or $(OPENCL_COURSE_BUILD),build)
FLAGS := $(if $(DEVICE),--device "$(DEVICE)") $(ARGS)
SETUP := PYTHON="$(PYTHON)" sh common/setup/setup.sh
# Chosen by the shell, since set-up may create .venv after make has looked.
PREPARED := $$(test -x .venv/bin/python && echo .venv/bin/python || echo "$(PYTHON)")

.PHONY: all help setup doctor demo verify test proofs book booktest lint sanitize clean
.PHONY: modelcheck package installcheck windows winecheck

all: ## build every lesson; installs nothing
	@command -v cmake >/dev/null || { echo "CMake is missing: run 'make setup'." >&2; exit 2; }
	@cmake -P common/cmake/build.cmake

test proofs booktest lint sanitize modelcheck installcheck winecheck: tests/CMakeLists.txt
tests/CMakeLists.txt:
	@echo "A student's copy has no tests, since they hold answers. Try 'make verify'." >&2; exit 2

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

setup: ## install what the lessons and exercises need, and build the virtual GPU
	@$(SETUP) course --retry
	@$(SETUP) chat
	@cmake "-DTARGETS=virtual_gpu;debug_plugin" -P common/cmake/build.cmake
	@echo "Set-up is complete. 'make doctor' tries each device; 'make demo' shows the course."

doctor: ## examine the loader, the drivers and the tools
	@$(PYTHON) course.py doctor

demo: ## set up, then run and verify the core lessons and draw their pictures
	@$(SETUP) demo
	@$(PYTHON) course.py demo $(FLAGS)

verify: ## compare every step with its NumPy reference
	@$(PYTHON) course.py verify $(FLAGS)

test: ## set up, then run every test but the long proofs; ARGS goes to pytest
	@$(SETUP) test
	@cmake "-DOPTIONS=-DCOURSE_TESTS=ON;$(CMAKE_OPTIONS)" -P common/cmake/build.cmake
	@"$(BUILD)/bin/unit_tests" --gtest_brief=1
	@"$(PREPARED)" -m pytest -n auto --maxprocesses 4 --dist loadfile $(ARGS)

proofs: ## set up, then run the checker's proofs and other slow tests; ARGS goes to pytest
	@$(SETUP) test
	@cmake -P common/cmake/build.cmake
	@"$(PREPARED)" -m pytest -n auto --maxprocesses 4 -m proofs $(ARGS)

book: ## set up, then build the chapters and docs into the site output/book
	@$(SETUP) book
	@"$(PREPARED)" course.py book $(ARGS)

booktest: ## set up, then test the book's builder and execute the example notebook
	@$(SETUP) booktest
	@"$(PREPARED)" -m pytest tests/book $(ARGS)

lint: ## set up, then run the formatters, linters and mypy; ARGS names some of them
	@$(SETUP) lint
	@"$(PREPARED)" .ci/lint.py $(ARGS)

sanitize: ## set up, then run the host code under ASan and UBSan
	@$(SETUP) test
	@PYTHON="$(PREPARED)" sh .ci/sanitize.sh

modelcheck: ## set up, then download distilgpt2 and hold lesson 20 to a reference on it
	@$(SETUP) test
	@"$(PREPARED)" -m pytest -m model tests/python/test_real_model.py tests/python/chat $(ARGS)

package: ## set up, then make a .tar.gz and a .deb in build/packages
	@$(SETUP) package
	@cmake -P common/cmake/build.cmake
	@cpack --config "$(BUILD)/CPackConfig.cmake"

installcheck: ## set up, then test a clone, an installed copy, the packages and cl_helper's users
	@$(SETUP) installcheck
	@"$(PREPARED)" -m pytest -m installation tests/python/test_installation.py $(ARGS)

windows: ## set up, then cross-build the lessons into build-windows/bin with MinGW
	@$(SETUP) windows
	@cmake "-DBUILD=$(CURDIR)/build-windows" \
		"-DOPTIONS=-DCMAKE_TOOLCHAIN_FILE=$(CURDIR)/common/cmake/mingw.cmake;$(CMAKE_OPTIONS)" \
		-P common/cmake/build.cmake

winecheck: windows ## set up, then verify those .exe files under wine
	@$(SETUP) winecheck
	@"$(PREPARED)" -m pytest -m wine tests/python/test_wine.py $(ARGS)

clean: ## remove what the compiler made
	@if [ -f "$(BUILD)/CMakeCache.txt" ]; then cmake --build "$(BUILD)" --target clean; fi
