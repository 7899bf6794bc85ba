package claude

import (
	"fmt"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// unawaited is a hook that is async, or that outlasted an event which another hook settled.
type unawaited struct {
	*hooks.Pending
	label string
}

var deafToAsyncStderr = []string{sessionStart, userPromptSubmit, permissionRequest, subagentStart}

// collect adds to the model's next turn the answers of async hooks that have finished.
func (c *conversation) collect(out *hooks.Outcome) {
	c.background = slices.DeleteFunc(c.background, func(u unawaited) bool {
		finished := u.Finished(0)
		if finished {
			u.deliver(out)
		}
		return finished
	})
}

func (u unawaited) deliver(out *hooks.Outcome) {
	run := u.Run
	if !run.Async {
		return
	}
	root := AsyncAnswer(run.Stdout)
	first := root.Get("systemMessage").Str() // with nobody waiting to show it, it goes to the model
	out.Hear(run, first)
	if stderr := strings.TrimSpace(run.Stderr); run.Exit == 2 && stderr != "" && !slices.Contains(deafToAsyncStderr, run.Event) {
		if first != "" {
			first += "\n"
		}
		first += fmt.Sprintf("%s hook ran in the background and exited with code 2, so it didn't block anything. Its stderr: %s", u.label, stderr)
		out.Hear(run, stderr)
	}
	context := root.Get("hookSpecificOutput", "additionalContext").Str()
	out.Hear(run, context)
	run.Explain(hooks.Ignored, hooks.Observed, notAwaited)
	for _, text := range []string{first, context} {
		if text != "" {
			out.Context = append(out.Context, strings.TrimSpace(u.label+" hook additional context: "+text))
			run.Explain(hooks.Informed, hooks.Observed, notAwaited+" Its message joined the model's next turn.")
		}
	}
}

// AsyncAnswer is all of an async hook's stdout, or else its first line that is an object.
// Unlike any other answer, its shape is not checked.
func AsyncAnswer(stdout string) *doc.Node {
	for _, text := range append([]string{stdout}, strings.Split(stdout, "\n")...) {
		if root, err := doc.ParseJSON([]byte(text), doc.Strict); err == nil && root.Is(doc.Map) && root.Get("async") == nil {
			return root
		}
	}
	return nil
}
