package doctor_test

import (
	"maps"
	"slices"
	"testing"

	"hooklab/playground/doctor"
	"hooklab/sessions/agents"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

func TestClaudeCodesSettingsAreReadAsCopilotsOnlyWhereItIsUsed(t *testing.T) {
	t.Parallel()
	const guard = "#!/bin/sh\nif jq -r .tool_input.file_path | grep -q env; then echo No secrets. >&2; exit 2; fi\n"
	for matcher, want := range map[string][]string{"Edit|Write": {"lost-reason", "wrong-field"}, "": {"bad-shape"}} {
		files := sessiontest.Files{
			"guard.sh": guard, ".github/workflows/ci.yml": "on: push\n",
			".claude/settings.json": `{"hooks": {"PreToolUse": [{"matcher": "` + matcher + `",
				"hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}`,
		}
		alone := project(t, files)
		used := agents.Detect(alone.Project)
		if found := failures(doctor.Examine(alone, used...)); len(used) != 1 || used[0].Profile().ID != "claude" || len(found) > 0 {
			t.Errorf("%q under Claude Code alone: %d agents, and\n%s", matcher, len(used), describe(found))
		}

		files = maps.Clone(files)
		files[".github/hooks/none.json"] = `{"hooks": {}}`
		both := project(t, files)
		found := failures(doctor.Examine(both, agents.Detect(both.Project)...))
		fixable := slices.ContainsFunc(found, func(f doctor.Finding) bool { return f.Fixable })
		if got := slices.Sorted(slices.Values(rulesOf(found))); !slices.Equal(got, want) || fixable {
			t.Errorf("%q under both: want %v and no repair, got\n%s", matcher, want, describe(found))
		}
	}
}

func TestAScriptThatCopilotMakesExecutableIsNoFault(t *testing.T) {
	t.Parallel()
	for command, faults := range map[string]int{"./guard.sh": 0, "true && ./guard.sh": 1} {
		site := project(t, sessiontest.Files{".github/hooks/a.json": `{"hooks": {"preToolUse": [{"bash": "` + command + `"}]}}`})
		sessiontest.Must(t, workspace.WriteFile(site.Project+"/guard.sh", []byte("#!/bin/sh\n"), 0o644))
		if found := failures(doctor.Examine(site, agent(t, "copilot"))); len(found) != faults {
			t.Errorf("%s: want %d faults, got\n%s", command, faults, describe(found))
		}
	}
}
