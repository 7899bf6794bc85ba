// Package explore is the Playground screen: what a project's hooks are, what is
// wrong with them, and what they do with an event.
package explore

import (
	"context"
	"slices"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/proc"
	"hooklab/tui/inspect"
	"hooklab/tui/journal"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// Screen lists reports on a project and sample events, beside the chosen one.
type Screen struct {
	// FireAtOnce fires the first sample when the screen opens.
	FireAtOnce bool

	app        *shared.App
	ctx        context.Context
	project    playground.Project
	warm       playground.Project // the same, with a copy kept between fires
	cool       func()
	workspace  *labs.Workspace // if the project is one
	scene      *labs.Scene     // if the project is one of its configurations
	given      []sessions.Shot
	conditions playground.Conditions

	reports []*report
	samples []*sample
	list    ui.List

	payload   ui.Pane
	inspector inspect.Inspector
	editing   *editor
	firing    ui.Job
}

// New opens a project. The given events come before the usual samples.
func New(app *shared.App, p playground.Project, w *labs.Workspace, given ...sessions.Shot) *Screen {
	s := &Screen{app: app, workspace: w, given: given}
	s.list.Moved, s.list.Entered = s.turned, s.enter
	s.use(p, given...)
	return s
}

// OfScene opens a column of a built-in session, with the session's own calls as samples.
func OfScene(app *shared.App, scene *labs.Scene, p playground.Project, w *labs.Workspace) *Screen {
	s := New(app, p, w, playground.ShotsOf(scene.Script.Steps)...)
	if w == nil {
		s.scene = scene
	}
	return s
}

// use turns to a project, or to the same one through another agent. The first of the leading events is chosen.
func (s *Screen) use(p playground.Project, leading ...sessions.Shot) {
	s.Close()
	s.warm, s.cool = p.Warm()
	s.project, s.reports, s.samples = p, s.allReports(p), nil
	shots, first := playground.Samples(p.Agent, slices.Concat(leading, s.given)...)
	for _, shot := range shots {
		s.samples = append(s.samples, &sample{shot: shot})
	}
	if len(leading) > 0 || !p.Own {
		s.list.Cursor = len(s.reports) + first
	}
}

// Close removes the warm copy.
func (s *Screen) Close() {
	if s.firing.Cancel(); s.cool != nil {
		s.app.CleanUp(s.cool)
	}
}

func (s *Screen) count() int { return len(s.reports) + len(s.samples) }

// chosen is the report or the sample under the cursor. The other is nil.
func (s *Screen) chosen() (*report, *sample) {
	if s.list.Cursor < len(s.reports) {
		return s.reports[s.list.Cursor], nil
	}
	return nil, s.samples[s.list.Cursor-len(s.reports)]
}

// Open implements ui.Screen.
func (s *Screen) Open(ctx context.Context) {
	s.ctx = ctx
	var ask func(then func())
	if s.project.Own {
		ask = func(then func()) {
			s.app.WithConsent(s.project.Disclose(playground.Intent{Conditions: s.conditions}), then)
		}
	}
	s.inspector.Open(ctx, s.app, ask)
	s.examine()
	s.turned()
	if s.FireAtOnce {
		s.fire()
	}
}

func (s *Screen) turned() {
	s.payload.Seek(2, view.CallKeys...) // what comes before is the same every time
}

func (s *Screen) enter() {
	if r, _ := s.chosen(); r == nil {
		s.fire()
	} else if r.act != nil && r.act().Do != nil {
		r.act().Do()
	}
}

// Title implements ui.Screen.
func (s *Screen) Title() (name, status string) {
	doing := ""
	if s.firing.Running() {
		doing = "running…"
	}
	return "Playground", view.Muted.Render(view.Line(view.Dots(s.project.Name, s.project.Agent.Profile().Title(), doing), 60))
}

// Keys implements ui.Screen.
func (s *Screen) Keys() []ui.Key {
	if s.editing != nil {
		return s.editingKeys()
	}
	keys := slices.Concat(s.inspector.FocusKeys(), s.list.Keys(s.count()))
	if r, x := s.chosen(); x != nil {
		keys = append(keys, s.sampleKeys(x)...)
	} else {
		keys = append(keys, r.keys()...)
	}
	shell := func() { s.app.Shell(s.project.Site.Project, s.env(), s.changed) }
	editable := s.project.Site.Project != ""
	if editable {
		keys = append(keys, s.editKeys(s.inspector.Place(), func() {})...)
	}
	return append(keys,
		ui.Bind("a", "agent", "See the project as the next agent does", s.nextAgent),
		ui.Bind("c", "config", "Use the next built-in configuration", s.nextConfig).If(s.scene != nil),
		ui.Bind("s", "session", "Step through a session", s.session).If(s.project.Own || s.scene != nil),
		ui.Bind("o", "shell", "Open a shell in the project", shell).If(editable),
		journal.Key(s.app),
	)
}

func (s *Screen) env() proc.Env {
	if s.workspace != nil {
		return s.workspace.Env()
	}
	return s.project.Site.Env
}

// changed brings the screen up to date after the user has been at the files.
func (s *Screen) changed() {
	s.examine()
	if _, x := s.chosen(); x != nil && x.trace != nil {
		s.fire()
	}
}

func (s *Screen) nextAgent() { s.switchTo(s.project.For(agents.After(s.project.Agent))) }

func (s *Screen) config() int {
	return slices.IndexFunc(s.scene.Configs, func(c labs.SceneConfig) bool { return c.Name == s.project.Name })
}

func (s *Screen) nextConfig() {
	s.switchTo(playground.Configs(s.scene, s.project.Agent)[(s.config()+1)%len(s.scene.Configs)])
}

func (s *Screen) switchTo(p playground.Project) {
	_, x := s.chosen()
	if x == nil {
		s.use(p)
	} else {
		s.use(p, playground.Carry(x.shot, s.project.Agent, p.Agent))
	}
	s.examine()
	s.turned()
	if x != nil && x.trace != nil {
		s.fire()
	}
}

// View implements ui.Screen.
func (s *Screen) View(r ui.Rect) string {
	if s.editing != nil {
		return s.editing.view(r)
	}
	var items []ui.Item
	for _, r := range s.reports {
		items = append(items, ui.Item{Section: "Project", Sign: r.sign, Text: r.name})
	}
	for _, x := range s.samples {
		items = append(items, x.item(s.project.Agent))
	}
	left, right := r.Sidebar()
	list := s.list.View(left, ui.Panel{Title: s.project.Name, Focused: !s.inspector.Focused()}, items)
	chosen, x := s.chosen()
	if x != nil {
		return ui.Beside(list, s.viewSample(right, x))
	}
	s.inspector.Show(nil, nil)
	return ui.Beside(list, chosen.pane.View(right, ui.Panel{Title: chosen.name}, chosen.text))
}
