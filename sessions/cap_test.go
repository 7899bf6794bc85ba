package sessions_test

import (
	"testing"
	"time"

	"hooklab/sessions"
	"hooklab/sessions/agents"
	st "hooklab/sessions/sessiontest"
)

func TestHooklabsOwnTimeLimitIsNamedAsItsOwn(t *testing.T) {
	t.Parallel()
	site := st.Folder(t, st.Files{".claude/settings.json": `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sleep 600"}]}]}}`})
	trace, err := sessions.Fire(t.Context(), sessions.Request{Agent: agents.All[0], Site: site, Cap: time.Millisecond}, sessions.Shot{Event: "Stop"})
	st.Must(t, err)
	st.Contains(t, "the explanation", trace.Steps[0].Events[0].Runs[0].Why, "hooklab's limit")
}
