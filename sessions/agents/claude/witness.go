package claude

import (
	"cmp"
	"slices"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Witness annotates the hook runs that the real program reports. The program
// does not say which entry a run came from or what it made of the answer, so
// the rules supply that. They decide nothing.
type Witness struct{ c *conversation }

// NewWitness reads the settings as they are now. cwd is where the model's cd has led, or "".
func NewWitness(host *hooks.Host, cwd string) Witness {
	return Witness{&conversation{host: host, settings: load(host.Site, host.Dir()), cwd: cmp.Or(cwd, host.Dir()), misnamed: map[string]bool{}}}
}

// Annotate makes an event of the runs that the program started, given in the order in which it did so.
// It returns the call as those hooks left it.
func (w Witness) Annotate(name, subject string, call hooks.Call, seen []*hooks.Run) (*hooks.Event, hooks.Call) {
	defer w.c.notes.Remove()
	var unused hooks.Outcome
	call = w.c.receive(call)
	event := w.c.host.Raise(&unused, w.c.settings.Hooks, name, subject, "")
	w.place(event, call, seen)
	var answered []*hooks.Run
	for _, run := range seen {
		if run.Event = name; run.Async || run.Process.Finished.IsZero() {
			run.Explain(hooks.Ignored, hooks.Observed, notAwaited)
		} else {
			answered = append(answered, run)
		}
	}
	if v := w.c.judge(&unused, event, call).weigh(event, answered); v.input != nil {
		call.Input = v.input
	}
	return event, w.c.tidy(call)
}

// place pairs the runs with the hooks that should fire, if there are as many of each.
func (w Witness) place(event *hooks.Event, call hooks.Call, seen []*hooks.Run) {
	skips := w.c.skips(event, call)
	var due []int
	for i, run := range event.Runs {
		w.c.host.FindScript(run, w.c.process(run))
		if why := skips[run]; why != "" {
			run.Explain(hooks.Skipped, basisOf(event.Name), why)
		} else {
			run.Explain(hooks.Skipped, hooks.Assumed, "hooklab expected it to fire, but cannot pair it with a run that Claude Code reported.")
			due = append(due, i)
		}
	}
	if len(due) != len(seen) {
		event.Runs = append(event.Runs, seen...)
		return
	}
	for n, i := range due {
		entry, run := event.Runs[i], seen[n]
		run.Hook, run.Script, run.ScriptText = entry.Hook, entry.Script, entry.ScriptText
		event.Runs[i] = run
	}
}

// UserLayer is the part of the user's settings that bears on hooks, and nothing else of them.
func UserLayer(site workspace.Site) *doc.Node {
	layer := doc.Object()
	root := new(hooks.Config).Read(site, userFile(site), "user", settingsDialect, hooks.Observed).Root
	_, hasStray := strayGuard(root, "")
	if _, mistake := checkSettings(root); mistake != "" || hasStray {
		return layer // the program would skip the file for a key that is not copied
	}
	for _, m := range root.Fields() {
		if slices.Contains([]string{"hooks", "permissions", "disableAllHooks"}, m.Key) {
			layer = layer.With(m.Key, m.Value)
		}
	}
	return layer
}
