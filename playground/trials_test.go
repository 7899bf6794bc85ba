package playground_test

import (
	"fmt"
	"strings"
	"testing"

	"hooklab/playground"
	"hooklab/playground/doctor"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

func runHooks(t testing.TB, dir string) (found []doctor.Finding, gaps []hooks.Unexamined, done int) {
	t.Helper()
	p := playground.OfFolder(dir, nil)
	all := p.Inventory(t.Context(), nil)
	read := all.Examine(t.Context())
	ran, gaps, err := p.RunHooks(t.Context(), all.Subjects(), func(n int, _ hooks.Hook) { done = n })
	st.Must(t, err)
	return doctor.Confirm(read, ran), gaps, done
}

func TestRunningHooksLeavesTheProjectAsItWas(t *testing.T) {
	bothWays(t, func(t *testing.T, _ string) {
		t.Helper()
		const wreck = `cd "$CLAUDE_PROJECT_DIR"; echo more >> kept; rm -f gone; git add -A; git commit -qm Two; test -e gone || exit 7`
		_, project := inHome(t, st.Files{
			".claude/settings.json": fmt.Sprintf(`{"hooks": {"PostToolUse": [{"matcher": "Write", "hooks": [
				{"type": "command", "command": %q}, {"type": "prompt", "prompt": "Is it sound?"}]}]}}`, wreck),
			"inner/.claude/settings.json": onStop(`touch made; exit 7`),
			"kept":                        "One.\n",
			"gone":                        "Two.\n",
		})
		before := st.Snapshot(t, project)
		found, gaps, done := runHooks(t, project)
		st.Same(t, "the project", st.Snapshot(t, project), before)
		st.Equal(t, "hooks done", done, 3)
		st.Equal(t, "hooks not run", len(gaps), 1)
		st.Equal(t, "findings", len(found), 2)
		for _, f := range found {
			if f.Evidence == nil || f.Evidence.Exit != 7 || f.Evidence.Payload.Get("cwd").Str() != "{{project}}" {
				t.Errorf("the hook did not do its work: %+v", f)
			}
		}
	})
}

// BenchmarkDoctorRun reads and runs 20 sound guards, five in each language.
func BenchmarkDoctorRun(b *testing.B) {
	b.Setenv("HOOKLAB_HOME", b.TempDir())
	const shell = "line=$(jq -r .tool_input.command)\ncase $line in *'make target%d'*) echo 'Ask first.' >&2; exit 2 ;; esac\n"
	scripts := [][2]string{
		{"sh", shell}, {"bash", shell},
		{"python3", "import json, sys\nif 'make target%d' in json.load(sys.stdin)['tool_input']['command']:\n    print('Ask first.', file=sys.stderr)\n    sys.exit(2)\n"},
		{"node", "if (JSON.parse(require('fs').readFileSync(0)).tool_input.command.includes('make target%d')) {\n  console.error('Ask first.');\n  process.exit(2);\n}\n"},
	}
	files := st.Files{}
	var handlers []string
	for i := range 20 {
		program, name := scripts[i%4][0], fmt.Sprintf("guard%d.%s", i, []string{"sh", "sh", "py", "js"}[i%4])
		files[name] = fmt.Sprintf(scripts[i%4][1], i)
		handlers = append(handlers, fmt.Sprintf(`{"type": "command", "command": %q}`, program+` "$CLAUDE_PROJECT_DIR"/`+name))
	}
	files[".claude/settings.json"] = `{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [` + strings.Join(handlers, ",") + `]}]}}`
	dir := st.Dir(b, files)
	st.Sh(b, dir, "git init -q; git add -A; git commit -qm One")
	for b.Loop() {
		if found, gaps, done := runHooks(b, dir); len(found)+len(gaps) > 0 || done != 20 {
			b.Fatalf("%d hooks ran, with findings %v and gaps %v", done, found, gaps)
		}
	}
}
