package grader

import (
	"testing"

	"hooklab/labs"
	"hooklab/sessions/hooks"
)

func TestTimedHoldsAHookToTheRange(t *testing.T) {
	t.Parallel()
	short, long := &labs.Count{Min: new(5), Max: new(30)}, &labs.Count{Min: new(900)}
	for _, c := range []struct {
		timeout float64
		seconds *labs.Count
		want    bool
	}{
		{0, nil, true},
		{0, &labs.Count{Max: new(30)}, false},
		{4.5, short, false},
		{5, short, true},
		{30, short, true},
		{30.5, short, false},
		{10, long, false},
		{1e30, long, true},
	} {
		if got := timed(hooks.Hook{Timeout: c.timeout}, c.seconds); got != c.want {
			t.Errorf("a timeout of %g against %v: got %t", c.timeout, c.seconds, got)
		}
	}
}
