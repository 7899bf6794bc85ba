.PHONY: build test test-all test-live mutants lint fmt bench dist picture

# Debug information is a seventh of the compiling, and no test reads it.
test test-all: export GOFLAGS := $(shell go env GOFLAGS) -gcflags=all=-dwarf=false

build:
	go build -o hooklab ./cmd/hooklab

# CI vets apart. On a new machine, vetting here would add every dependency's analysis to the wait.
# The long tests are left out unless skips are forbidden, as in CI. tui is named first, or it would finish alone.
test:
	@command -v node >/dev/null && command -v npm >/dev/null || \
		echo "SKIPPING the labs and tests that need node or npm."
	go test -vet=off $(if $(HOOKLAB_NO_SKIP),,-short) ./tui ./...

# The slow tests try a sample of their cases under "test", and all of them here.
SLOW = NoSessionChanges|LabsVerify|NoMutant|Agrees|Score|Kill|Drill|FaultsThat|DoctorCases
test-all:
	HOOKLAB_EXHAUSTIVE=1 go test -vet=off -timeout 2h ./grader/... ./playground ./playground/doctor ./cmd/hooklab -run '$(SLOW)'

# Verifies every built-in lab, or just LAB, and tries all its mutants. That is too slow for CI, where "test"
# mutates one small lab.
mutants:
	HOOKLAB_LABS= go run ./cmd/hooklab lab verify $(LAB) --mutate

# Installs the real agents into a cache folder, and runs them with only loopback.
test-live:
	.ci/test-live

lint:
	.ci/lint run

fmt:
	.ci/lint fmt

bench:
	.ci/bench

dist:
	.ci/dist

picture:
	.ci/picture
