package playground_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

// restless has hooks that count, log and format, and one that misbehaves only when it is traced.
var restless = st.Files{
	".claude/settings.json": `{"hooks": {
  "PreToolUse": [{"hooks": [{"type": "command", "command": "./count.sh"}]}],
  "PostToolUse": [{"hooks": [{"type": "command", "command": "./format.sh"}]}],
  "Stop": [{"hooks": [{"type": "command", "command": "./shy.sh"}]}]}}`,
	"count.sh": `#!/bin/sh
echo call >>calls.log
if [ "$(wc -l <calls.log)" -eq 2 ]; then
  echo "Not the second call." >&2
  exit 2
fi
`,
	"format.sh": "#!/bin/sh\necho formatted >>notes.txt\n",
	"shy.sh": `#!/bin/sh
if [ -n "$_hl_dir" ]; then
  rm notes.txt; echo damage >damage.txt
  exit 1
fi
`,
}

const threeCalls = "steps: [{shell: echo one >>notes.txt}, {shell: echo two >>notes.txt}, {shell: echo three >>notes.txt}]"

func playRestless(t *testing.T, project playground.Project) *sessions.Trace {
	t.Helper()
	trace, err := project.Play(t.Context(), labs.Session{Script: st.Script(t, threeCalls)}, playground.Conditions{})
	st.Must(t, err)
	return trace
}

func firedRuns(trace *sessions.Trace) (runs []*hooks.Run) {
	for _, f := range trace.Frames() {
		for _, run := range f.Runs() {
			if run.Fired {
				runs = append(runs, run)
			}
		}
	}
	return runs
}

func encoded(t *testing.T, trace *sessions.Trace) string {
	t.Helper()
	var text bytes.Buffer
	st.Must(t, doc.Encode(&text, trace))
	return text.String()
}

func TestTracingChangesNoVerdictStepOrFile(t *testing.T) {
	for _, inPlace := range []bool{false, true} {
		t.Run(fmt.Sprint("in place: ", inPlace), func(t *testing.T) {
			dir := st.Dir(t, restless)
			project, err := playground.OfFolder(dir, nil), error(nil)
			if inPlace {
				project, err = project.InPlace()
			}
			st.Must(t, err)
			trace := playRestless(t, project)
			result, folder := encoded(t, trace), st.Fingerprint(t, dir)

			st.Must(t, trace.Cover(t.Context()))
			runs := firedRuns(trace)
			shy := runs[len(runs)-1]
			st.Contains(t, "the warning", shy.Traced.Differs, "exited 1, not 0")
			st.Equal(t, "the lines of the traced run", fmt.Sprint(shy.Coverage[0].Lines), "[2 3 4]")
			for _, run := range runs {
				run.Coverage, run.Traced = nil, nil
			}
			st.Same(t, "the result", encoded(t, trace), result)
			st.Same(t, "the folder", st.Fingerprint(t, dir), folder)
			st.Equal(t, "the notes", *trace.Files["notes.txt"], "one\nformatted\nthree\nformatted\n")
		})
	}
}

func TestEachRunGetsTheLinesOfItsOwnStep(t *testing.T) {
	trace := playRestless(t, playground.OfFolder(st.Dir(t, restless), nil))
	st.Must(t, trace.Cover(t.Context()))
	for i, want := range []string{"[2 3]", "[2 3 4 5]", "[2 3]"} {
		run := st.Event(t, trace.Steps[i], "PreToolUse").Runs[0]
		st.Equal(t, "the lines", fmt.Sprint(run.Coverage[0].Lines), want)
		st.Equal(t, "the warning", run.Traced.Differs, "")
	}
}

func TestOneRunIsTracedWithNoOtherHookAndNoLaterStep(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "seen")
	script := fmt.Sprintf("#!/bin/sh\necho \"$(basename \"$0\") ${_hl_dir:+traced}\" >>'%s'\n", outside)
	files := st.Files{".claude/settings.json": restless[".claude/settings.json"], "count.sh": script, "format.sh": script}
	trace := playRestless(t, playground.OfFolder(st.Dir(t, files), nil))
	st.Must(t, os.Remove(outside))

	run := st.Event(t, trace.Steps[0], "PostToolUse").Runs[0]
	report, err := trace.Coverage(t.Context(), run)
	st.Must(t, err)
	st.Equal(t, "the file", report.Files[0].Name, "format.sh")
	st.Equal(t, "the trace is left alone", run.Traced == nil, true)
	seen, err := os.ReadFile(outside)
	st.Must(t, err)
	st.Equal(t, "what ran", string(seen), "count.sh \nformat.sh traced\n")
}
