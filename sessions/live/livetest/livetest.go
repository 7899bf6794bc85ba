// Package livetest keeps tests that run the real Claude Code away from any network.
package livetest

import (
	"net"
	"os"
	"testing"

	"hooklab/sessions/agents/claude"
	"hooklab/sessions/live"
)

// Require fails the test unless it was started as .ci/test-live starts it:
// with only loopback to talk to, and with the program named outright.
func Require(t testing.TB) {
	t.Helper()
	interfaces, err := net.Interfaces()
	if err != nil {
		t.Fatal(err)
	}
	for _, i := range interfaces {
		if i.Flags&net.FlagLoopback == 0 && i.Flags&net.FlagUp != 0 {
			t.Fatalf("live tests run only where loopback is the one network, and here there is %s; run .ci/test-live", i.Name)
		}
	}
	if variable := live.PathVariable(claude.Agent{}); os.Getenv(variable) == "" {
		t.Fatalf("live tests need %s; run .ci/test-live", variable)
	}
}
