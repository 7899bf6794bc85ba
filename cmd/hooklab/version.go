package main

import (
	"runtime/debug"
	"strings"
)

// release is set by the linker for the archives that `make dist` builds.
var release string

// version is the release, or else what Go recorded of the source it built.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "(built from source, with no version recorded)"
}
