package sessions_test

import (
	"fmt"
	"strings"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/agents"
	st "hooklab/sessions/sessiontest"
)

// BenchmarkScale plays a session at one size and at ten times that size, in one dimension at a time.
func BenchmarkScale(b *testing.B) {
	type size struct{ steps, hooks, files int }
	for _, s := range []size{{100, 1, 10}, {1000, 1, 10}, {5, 20, 10}, {5, 200, 10}, {5, 1, 1000}, {5, 1, 10000}} {
		b.Run(fmt.Sprintf("steps=%d,hooks=%d,files=%d", s.steps, s.hooks, s.files), func(b *testing.B) {
			var handlers []string
			for i := range s.hooks {
				handlers = append(handlers, fmt.Sprintf(`{"type": "command", "command": ": %d"}`, i))
			}
			files := st.Files{".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [` + strings.Join(handlers, ",") + `]}]}}`}
			for i := range s.files {
				files[fmt.Sprintf("src/%d/%d.txt", i/100, i)] = "text\n"
			}
			request := sessions.Request{
				Agent: agents.All[0], Site: st.Folder(b, files),
				Script: st.Script(b, "steps:\n"+strings.Repeat("- write: {path: notes.txt, content: text}\n", s.steps)),
			}
			for b.Loop() {
				trace, err := sessions.Play(b.Context(), request)
				st.Must(b, err)
				st.Equal(b, "steps", len(trace.Steps), s.steps)
			}
		})
	}
}
