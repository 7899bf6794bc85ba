// Package livetest keeps tests that run a real agent away from any network.
package livetest

import (
	"net"
	"os"
	"testing"

	"hooklab/sessions/live"
)

// Require fails the test unless it was started as .ci/test-live starts it:
// with only loopback to talk to, and with each program named outright.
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
	for _, agent := range live.Agents() {
		if variable := live.PathVariable(agent); os.Getenv(variable) == "" {
			t.Fatalf("live tests need %s; run .ci/test-live", variable)
		}
	}
}
