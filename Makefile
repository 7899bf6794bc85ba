.PHONY: build test test-live lint fmt bench dist picture

build:
	go build -o hooklab ./cmd/hooklab

test:
	go test ./...

# Installs the real Claude Code into a cache folder, and runs it with only loopback.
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
