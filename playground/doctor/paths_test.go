package doctor_test

import (
	"testing"

	"hooklab/playground/doctor"
	st "hooklab/sessions/sessiontest"
)

func TestAMissingScriptUnderShDependsOnTheShell(t *testing.T) {
	t.Parallel()
	claude := agent(t, "claude")
	site := project(t, caseFiles(t, claude, "PreToolUse", "Bash", "cmd", `sh "$CLAUDE_PROJECT_DIR"/gone.sh`))
	found := describe(doctor.Examine(site, claude))
	st.Contains(t, "dash", found, "everything that the hook matches is refused where sh is dash")
	st.Contains(t, "bash", found, "nothing is refused where it is bash")
}
