package sessiontest

import (
	"flag"
	"strconv"
	"testing"
)

// Seeded runs a package's tests with a fixed seed for its properties, unless -rapid.seed gives another.
func Seeded(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	m.Run()
}

// Checks sets how many cases a slow property gets: a few, or many if tests are exhaustive. The test cannot be parallel.
func Checks(t *testing.T, few, many int) {
	t.Helper()
	checks := flag.Lookup("rapid.checks").Value
	before := checks.String()
	t.Cleanup(func() { _ = checks.Set(before) })
	if Exhaustive() {
		few = many
	}
	Must(t, checks.Set(strconv.Itoa(few)))
}
