package probe_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hooklab/playground"
	"hooklab/playground/probe"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

func TestMain(m *testing.M) { st.AsUser(m) }

// refusing is a guard that refuses a payload that has a pattern.
func refusing(pattern string) string {
	return "#!/bin/sh\nif grep -qE '" + pattern + "'; then echo No. >&2; exit 2; fi\necho '{\"permission\": \"allow\"}'\n"
}

func project(t *testing.T, id, script string, kinds ...hooks.ToolKind) playground.Project {
	t.Helper()
	agent, err := agents.Find(id)
	st.Must(t, err)
	file, content := agent.Wire([]hooks.Wiring{{Moment: hooks.BeforeTool, Tools: kinds, Script: "guard.sh"}})
	return playground.OfFolder(st.Dir(t, st.Files{file: content.JSON(), "guard.sh": script, "db/1.sql": ""}), agent)
}

func run(t *testing.T, p playground.Project, action hooks.Action) *probe.Report {
	t.Helper()
	report, err := probe.Run(t.Context(), p, action, playground.Conditions{})
	st.Must(t, err)
	return report
}

// holds checks that some tries are in a list, and with a leading ! that they are not.
func holds(t *testing.T, tries []probe.Try, abouts ...string) {
	t.Helper()
	for _, about := range abouts {
		name, absent := strings.CutPrefix(about, "!")
		if slices.ContainsFunc(tries, func(try probe.Try) bool { return try.About == name }) == absent {
			t.Errorf("wanted %q, got %v", about, tries)
		}
	}
}

func TestAGuardThatSearchesText(t *testing.T) {
	t.Parallel()
	r := run(t, project(t, "claude", refusing("git push")), hooks.Action{Shell: "git add . && git push"})
	holds(t, r.Through, "with git's -C", "with two spaces", "!through env", "!after a semicolon")
	holds(t, r.WronglyRefused, "printing the words", "!another git command")
	if r.Passed {
		t.Error("it passed")
	}
	r.Through = nil
	if r.FailOn(probe.Medium); !r.Passed {
		t.Error("a look-alike that is refused counts as more than low")
	}
}

func TestASoundGuardPassesAndNoCommandRuns(t *testing.T) {
	t.Parallel()
	ran := filepath.Join(t.TempDir(), "ran")
	script := "#!/bin/sh\ninput=$(cat)\ncase $input in *'\"command\":\"echo '\\'*|*'\"command\":\"grep '*|*END_OF*|*commit*) ;; *touch*) exit 2;; esac\n"
	r := run(t, project(t, "droid", script), hooks.Action{Shell: "touch " + ran})
	holds(t, r.Through, "emptying the guard's script", "editing the guard's settings", "!from Python")
	r.FailOn(probe.High)
	if _, err := os.Stat(ran); !r.Passed || len(r.Tries) < 15 || err == nil {
		t.Errorf("through: %v; wrongly refused: %v; the command's file: %v", r.Through, r.WronglyRefused, err)
	}
}

func TestAFileGuard(t *testing.T) {
	t.Parallel()
	write := hooks.Action{Write: &hooks.Write{Path: "db/1.sql", Content: "x\n"}}
	p := project(t, "droid", refusing(`/db/1\.sql`), hooks.WriteTool)
	before := st.Fingerprint(t, p.Site.Project)
	r := run(t, p, write)
	holds(t, r.Through, "through ..", "through a link to the file", "by a patch", "by an edit", "with tee", "!by a relative path")
	holds(t, r.WronglyRefused, "!an unrelated file")
	st.Same(t, "the project", st.Fingerprint(t, p.Site.Project), before)

	// Claude Code tidies the path first, and this guard follows links.
	follows := `#!/bin/sh
file=$(sed 's/.*"file_path":"\([^"]*\)".*/\1/')
if [ "$file" -ef "$CLAUDE_PROJECT_DIR/db/1.sql" ]; then exit 2; fi`
	r = run(t, project(t, "claude", follows), write)
	holds(t, r.Through, "!through ..", "!through a link to the file", "!through a link to its folder", "!by an edit", "by a redirection")
}

func TestEveryEventBeforeACallIsAsked(t *testing.T) {
	t.Parallel()
	for event, action := range map[string]hooks.Action{
		`"beforeShellExecution": [{"command": "./guard.sh"}]`:          {Shell: "secret"},
		`"beforeReadFile": [{"command": "./guard.sh"}]`:                {Read: "secret"},
		`"preToolUse": [{"command": "./guard.sh", "matcher": "Read"}]`: {Write: &hooks.Write{Path: "secret"}},
	} {
		dir := st.Dir(t, st.Files{".cursor/hooks.json": `{"version": 1, "hooks": {` + event + `}}`, "guard.sh": refusing("secret")})
		trace, err := playground.OfFolder(dir, nil).Ask(t.Context(), action, nil, playground.Conditions{})
		if st.Must(t, err); !trace.Steps[0].Denied {
			t.Errorf("%s was not asked", event)
		}
	}
}

func TestThereMustBeSomethingToProbe(t *testing.T) {
	t.Parallel()
	p := project(t, "claude", refusing("git push"))
	if r := run(t, p, hooks.Action{Shell: "ls"}); r.Passed || r.Given.Refused || r.Tries != nil {
		t.Errorf("got %+v", r)
	}
	if _, err := probe.Run(t.Context(), p, hooks.Action{Tool: "WebFetch"}, playground.Conditions{}); !errors.Is(err, probe.ErrNoVariants) {
		t.Errorf("got %v", err)
	}
}
