package sessiontest

import (
	"flag"
	"testing"
)

// Seeded runs a package's tests with a fixed seed for its properties, unless -rapid.seed gives another.
func Seeded(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	m.Run()
}
