package explore

import (
	"cmp"
	"context"
	"path"
	"slices"

	"github.com/charmbracelet/lipgloss"

	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/tui/inspect"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// sample is an event to fire, and what came of it last time.
type sample struct {
	shot  sessions.Shot
	json  string // its payload, made when it is first shown
	trace *sessions.Trace
	err   error
}

func (x *sample) frame() *sessions.Frame {
	if x.trace == nil {
		return nil
	}
	return x.trace.Steps[0]
}

func (x *sample) item(agent hooks.Agent) ui.Item {
	item := ui.Item{Section: "Events", Sign: " ", Text: x.shot.Event}
	if action := x.shot.Action; action.Forms() > 0 {
		item.Section, item.Text = x.shot.Event, cmp.Or(action.Shell, agent.Call(action).Tool)
		if action.Path() != "" {
			item.Text += " " + path.Base(action.Path())
		}
	}
	for _, field := range x.shot.With.Fields() {
		item.Section, item.Text = x.shot.Event, cmp.Or(field.Value.Str(), field.Key+": "+field.Value.JSON())
	}
	if f := x.frame(); f != nil {
		item.Sign = view.VerdictSign(f)
	}
	if x.shot.Stdin != nil {
		item.Note = view.Muted.Render("edited")
	}
	return item
}

func (s *Screen) payloadOf(x *sample) string {
	if x.shot.Stdin != nil {
		return *x.shot.Stdin
	}
	if x.json == "" {
		x.json, x.err = s.project.Sample(x.shot)
	}
	return x.json
}

func (s *Screen) sampleKeys(x *sample) []ui.Key {
	refused := x.trace != nil && x.frame().Denied && x.frame().Tool != ""
	save, saveable := func() { s.saveTest(x) }, s.project.Own && x.trace != nil
	reading := s.inspector.Keys("tab")
	if x.trace == nil {
		reading = s.payload.Keys()
	}
	return slices.Concat([]ui.Key{
		ui.Bind("enter f", "fire", "Fire this event at the hooks. No tool runs", s.fire),
		ui.Bind("A", "all agents", "Fire this event on every agent, and see where they differ", func() { s.fireOnAll(x) }),
		ui.Bind("i", "edit JSON", "Edit the event's JSON in place", func() { s.editing = newEditor(s.payloadOf(x)) }),
		ui.Bind("p", "probe", "Try other ways of doing what was refused, and harmless look-alikes", func() { s.probe(x) }).If(refused),
		ui.Bind("t", "save as test", "Keep this event, and what came of it, in the project's tests", save).If(saveable),
	}, reading, []ui.Key{
		ui.Bind("r", "", "Put back the sample's own JSON", func() {
			*x = sample{shot: sessions.Shot{Event: x.shot.Event, Action: x.shot.Action, With: x.shot.With}}
			s.turned()
		}).If(x.shot.Stdin != nil),
	}, s.conditionKeys())
}

// conditionKeys expose the two commonest path faults.
func (s *Screen) conditionKeys() []ui.Key {
	toggle := func(setting *string, value func() string) func() {
		return func() {
			if *setting != "" {
				*setting = ""
			} else if *setting = value(); *setting == "" {
				s.app.Say("This project has no subfolder.")
			}
			s.fire()
		}
	}
	subfolder := toggle(&s.conditions.Subfolder, s.project.SomeSubfolder)
	spaced := toggle(&s.conditions.Folder, func() string { return playground.SpacedFolder })
	return []ui.Key{
		ui.Bind("d", "subfolder", "Fire from a subfolder, or from the top again", subfolder),
		ui.Bind("w", "space", "Fire from a path with a space in it, or from the usual one", spaced),
	}
}

func (s *Screen) fire() {
	_, x := s.chosen()
	if x == nil {
		return
	}
	p, shot, conditions := s.warm, onOneLine(x.shot, s.project.Agent.Profile()), s.conditions
	fire := func(ctx context.Context) (*sessions.Trace, error) { return p.Fire(ctx, shot, "", conditions) }
	run(s, &s.firing, fire, func(trace *sessions.Trace, err error) {
		x.trace, x.err = trace, err
		s.turned()
	}, playground.Intent{Conditions: conditions})
}

// fireOnAll sends the sample's call, since an edited payload is in one agent's terms.
func (s *Screen) fireOnAll(x *sample) {
	p, shot, conditions := s.warm, x.shot, s.conditions
	shot.Action, shot.Stdin = s.actionOf(x), nil
	fire := func(ctx context.Context) ([]playground.AgentResult, error) {
		return p.FireOnAll(ctx, shot, "", conditions)
	}
	run(s, &s.firing, fire, func(results []playground.AgentResult, err error) {
		s.app.Read("All agents", func(context.Context) (ui.Text, error) {
			return func(width int) string { return view.AllAgents(results, width) }, err
		})
	}, playground.OnAllAgents(playground.Intent{Conditions: conditions})...)
}

// actionOf is a sample's call, as its edited payload has it.
func (s *Screen) actionOf(x *sample) hooks.Action {
	if x.shot.Stdin == nil || x.shot.Action.Forms() == 0 {
		return x.shot.Action
	}
	profile := s.project.Agent.Profile()
	sent, _ := doc.ParseJSON([]byte(*x.shot.Stdin), doc.Lenient)
	tool := cmp.Or(sent.Get(profile.Keys.Tool).Str(), s.project.Agent.Call(x.shot.Action).Tool)
	return profile.Action(hooks.Call{Tool: tool, Input: cmp.Or(sent.Get(profile.Keys.Input), sent)})
}

// viewSample shows the event above what came of it. A large inspector has the payload already.
func (s *Screen) viewSample(r ui.Rect, x *sample) string {
	const callHeight = 5 + ui.BorderHeight
	where := ""
	if s.conditions.Subfolder != "" {
		where = "in " + view.Line(s.conditions.Subfolder, 20) + "/"
	}
	if s.conditions.Folder != "" {
		where = view.Dots(where, "path with a space")
	}
	payload := func(width int) string { return view.JSON(s.payloadOf(x), width) }
	panel := ui.Panel{Title: view.Dots(x.shot.Event, where)}
	s.inspector.Show(x.trace, x.frame())
	if x.trace == nil {
		next := offers(x, r.Inside().Width)
		rows := r.Stack(s.payload.Height(r, payload), lipgloss.Height(next)+ui.BorderHeight)
		s.payload.MoreKey = ""
		return view.Lines(s.payload.View(rows[0], panel, payload), ui.Panel{Title: "Not fired yet"}.View(rows[1], next))
	}
	if inspect.FitsAbove(r) {
		return s.inspector.View(r, where, nil)
	}
	upper, lower := r.Rows(min(callHeight, r.Height/3))
	panel.Note, s.payload.MoreKey = view.Verdict(x.frame()), "2"
	if events := x.frame().Events; len(events) > 0 { // as it was sent, with its placeholders filled in
		fired := max(slices.IndexFunc(events, func(e *hooks.Event) bool { return e.Name == x.shot.Event }), 0)
		payload = func(width int) string { return view.Stdin(events[fired], width) }
	}
	return view.Lines(s.payload.View(upper, panel, payload), s.inspector.View(lower, "", nil))
}

func offers(x *sample, width int) string {
	if x.err != nil {
		return ui.Problem(x.err)(width)
	}
	return view.Lines(view.Offer("enter", "Fire it, in a scratch copy", width), view.Offer("i", "Edit its JSON first", width),
		ui.Note("{{project}} stands for the copy's folder.")(width))
}
