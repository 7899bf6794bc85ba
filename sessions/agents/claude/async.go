package claude

import (
	"fmt"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
)

// collect adds to the model's next turn the answers of async hooks that have finished.
func (c *conversation) collect(out *hooks.Outcome) {
	c.background = slices.DeleteFunc(c.background, func(p *hooks.Pending) bool {
		finished := p.Finished(0)
		if finished {
			c.deliver(out, p.Run)
		}
		return finished
	})
}

func (c *conversation) deliver(out *hooks.Outcome, run *hooks.Run) {
	a := readAnswer(run)
	name := run.Event
	for event, r := range out.Runs() {
		if r == run {
			name = label(event.Name, event.Subject)
		}
	}
	first := a.notice // with nobody waiting to show it, a systemMessage goes to the model
	out.Hear(run, a.notice)
	if run.Exit == 2 && strings.TrimSpace(run.Stderr) != "" {
		first += fmt.Sprintf("\n%s hook ran in the background and exited with code 2, so it didn't block anything. Its stderr: %s", name, strings.TrimSpace(run.Stderr))
		out.Hear(run, run.Stderr)
	}
	out.Hear(run, a.context)
	run.Explain(hooks.Ignored, hooks.Observed, notAwaited)
	for _, text := range []string{strings.TrimSpace(first), a.context} {
		if text != "" {
			out.Context = append(out.Context, name+" hook additional context: "+text)
			run.Explain(hooks.Informed, hooks.Observed, notAwaited+" Its message joined the model's next turn.")
		}
	}
}
