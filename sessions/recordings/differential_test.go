//go:build live

package recordings

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"hooklab/sessions"
	"hooklab/sessions/live"
	"hooklab/sessions/live/livetest"
	"hooklab/sessions/sessiontest"
)

// gaps separate the ends of competing hooks. A busy machine can close the first,
// so a difference counts only if it is still there with the second.
var gaps = []time.Duration{70 * time.Millisecond, 400 * time.Millisecond}

func TestLiveModeAndTheEngineAgreeOnGeneratedCases(t *testing.T) {
	livetest.Require(t)
	for _, p := range programs {
		t.Run(p.agent, p.tryGeneratedCases)
	}
}

func (p program) tryGeneratedCases(t *testing.T) {
	first := setting(t, "HOOKLAB_SEED", 1)
	together(setting(t, "HOOKLAB_CASES", p.cases), p.atOnce, func(i int) {
		t.Run(strconv.Itoa(first+i), func(t *testing.T) {
			var r recording
			var found []string
			for _, gap := range gaps {
				r = p.generate(uint64(first+i), gap)
				if found = p.playBoth(t, &r); len(found) == 0 {
					return
				}
				t.Logf("differs with hooks %s apart, first in %s", gap, found[0])
			}
			t.Errorf("%s\nWhat the program did is in %s. Cut it down and add it to testdata/%s.",
				strings.Join(found, "\n"), save(t, r, first+i), p.agent)
		})
	})
}

// playBoth fills in what the real program does, and lists where the engine departs from it.
func (p program) playBoth(t *testing.T, r *recording) []string {
	t.Helper()
	var actual *sessions.Trace
	r.Observed, actual = r.play(t, live.Play)
	got, modelled := r.play(t, sessions.Play)
	want := r.Observed
	if p.loosen != nil {
		want, got = p.loosen(want), p.loosen(got)
	}
	found := differences(want, got)
	if p.outline == nil {
		return found
	}
	if want, got := p.outline(actual), p.outline(modelled); !slices.Equal(want, got) && len(found) == 0 {
		at := 0
		for at < min(len(want), len(got)) && want[at] == got[at] {
			at++
		}
		found = append(found, fmt.Sprintf("the outline, from where it differs\n  want %q\n   got %q", want[at:], got[at:]))
	}
	return found
}

// needsApproval matches the program's many ways of saying that a shell command was not approved. hooklab has the common ones.
var needsApproval = regexp.MustCompile(`(?s)^(.*(needs|requires?) approval|.* was blocked\. For security|.*can't be checked before it runs|` +
	`Claude requested permissions to use Bash|Brace expansion|A here-document).*`)

// loosen evens out wording that no hook has a part in.
func loosen(o observed) observed {
	o.Steps, o.HookRuns = slices.Clone(o.Steps), nil // the outline has the hooks that ran
	for i, s := range o.Steps {
		if slices.ContainsFunc(s.Context, func(text string) bool { return strings.HasPrefix(text, "Stop hook") }) {
			o.Steps[i].Context = slices.Sorted(slices.Values(s.Context)) // their order depends on the model's name
		}
		if s.Told != nil {
			o.Steps[i].Told = new(needsApproval.ReplaceAllString(*s.Told, "(needs approval)"))
		}
	}
	return o
}

// outline is what graders and screens read from a trace beyond what a recording holds.
func outline(trace *sessions.Trace) []string {
	var lines []string
	for _, call := range trace.Denials {
		if call.Input.Get("subagent_type") == nil { // the engine lists only a script's tool steps
			lines = append(lines, "denied "+call.Tool)
		}
	}
	for _, f := range trace.Frames() {
		verdict := f.Verdict()
		// Live mode cannot tell which of the steps between two requests changed a file.
		if (f.Batch+f.Within != "" || f.Kind == sessions.SubagentFrame) && verdict == sessions.Changed {
			verdict = sessions.Ran
		}
		lines = append(lines, fmt.Sprintf("%s: %s", f.ID, verdict))
		for _, words := range slices.Sorted(slices.Values(f.Feedback)) {
			lines = append(lines, f.ID+": heard "+words)
		}
		if f.Ran != nil {
			lines = append(lines, f.ID+": ran "+f.Ran.Input.JSON())
		}
		for event, run := range f.Runs() {
			// The program's stream leaves out SessionEnd.
			if run.Fired && event.Name != "SessionEnd" {
				lines = append(lines, fmt.Sprintf("%s: %s fired %s:%d", f.ID, event.Name, run.Scope, run.Line))
			}
		}
	}
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(line, filepath.Dir(trace.Project), "")
	}
	return lines
}

func setting(t *testing.T, name string, standard int) int {
	t.Helper()
	if os.Getenv(name) == "" {
		return standard
	}
	n, err := strconv.Atoi(os.Getenv(name))
	sessiontest.Must(t, err)
	return n
}

func save(t *testing.T, r recording, seed int) string {
	t.Helper()
	path := filepath.Join(os.TempDir(), fmt.Sprintf("difference-%s-%d.json", r.Agent, seed))
	write(t, r, path)
	return path
}

func write(t *testing.T, r recording, path string) {
	t.Helper()
	file, err := os.Create(path)
	sessiontest.Must(t, err)
	defer file.Close()
	encoder := json.NewEncoder(file)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	sessiontest.Must(t, encoder.Encode(r))
}
