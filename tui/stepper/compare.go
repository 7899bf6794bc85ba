package stepper

import (
	"context"
	"slices"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/tui/journal"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
)

// Compare steps a built-in session under each of its configurations, and the user's own.
type Compare struct {
	stepper
	scene *labs.Scene
	agent hooks.Agent
	yours *labs.Workspace
	ofLab bool // yours is a lab's workspace, which is not this screen's to replace
	build ui.Job
	// Fire opens the playground on a column's project.
	Fire func(playground.Project, *labs.Workspace)
}

// OfScene compares a built-in session's configurations. A lab's workspace, if given, is the fourth column.
func OfScene(app *shared.App, scene *labs.Scene, agent hooks.Agent, lab *labs.Workspace) *Compare {
	c := &Compare{stepper: stepper{app: app}, scene: scene, yours: lab, ofLab: lab != nil}
	c.use(agent)
	if c.column = len(scene.Configs) - 1; c.ofLab {
		c.column++
	}
	c.watcher.Work = func() func(context.Context) (*playground.Comparison, error) {
		projects := c.projects()
		return func(ctx context.Context) (*playground.Comparison, error) {
			comparison, err := playground.Compare(ctx, labs.Session{Script: scene.Script}, projects, playground.Conditions{})
			if err == nil {
				comparison.Describe(scene)
			}
			return comparison, err
		}
	}
	return c
}

// use changes the agent, and with it the copy that is the user's.
func (c *Compare) use(agent hooks.Agent) {
	if c.agent = agent; !c.ofLab {
		c.yours = nil
		if w, ok := playground.FindYours(c.app.Home, c.app.Library, c.scene, agent); ok {
			c.yours = &w
		}
	}
	if c.watcher.Root = nil; c.yours != nil {
		c.watcher.Root = &c.yours.Root
	}
}

func (c *Compare) projects() []playground.Project {
	projects := playground.Configs(c.scene, c.agent)
	if c.yours != nil {
		projects = append(projects, c.yourProject())
	}
	return projects
}

// Title implements ui.Screen.
func (c *Compare) Title() (name, status string) {
	return c.scene.Script.Title, c.status(c.agent.Profile().Title())
}

// Keys implements ui.Screen.
func (c *Compare) Keys() []ui.Key {
	if c.comparison == nil {
		return nil
	}
	turn := func(by int) func() {
		return func() { c.column = (c.column + by + len(c.comparison.Columns)) % len(c.comparison.Columns) }
	}
	shell := func() { c.app.Shell(c.yours.Project(), c.yours.Env(), func() {}) }
	const aboutCopy = `Edit your own copy of this configuration, which plays as the column "yours"`
	edit := []ui.Key{ui.Bind("e E", "edit a copy", aboutCopy, c.edit)}
	if c.yours != nil && c.column >= len(c.scene.Configs) {
		edit = c.app.EditKeys(c.yourProject(), c.yours.Env(), c.inspector.Place(), c.edited)
	}
	return slices.Concat(c.keys(), []ui.Key{
		ui.Bind("tab c", "config", "Look at the next configuration", turn(1)), ui.Bind("shift+tab", "", "", turn(-1)),
	}, c.inspector.Keys("v"), edit, []ui.Key{
		ui.Bind("a", "agent", "Play it on the next agent", c.nextAgent).If(!c.ofLab),
		ui.Bind("f", "fire", "Fire single events at this configuration", c.fire).If(c.Fire != nil),
		ui.Bind("o", "", "Open a shell in your copy", shell).If(c.yours != nil),
		journal.Key(c.app),
	})
}

func (c *Compare) nextAgent() {
	c.use(agents.After(c.agent))
	c.watcher.Run(c.ctx)
}

func (c *Compare) fire() {
	projects := c.projects()
	if column := min(c.column, len(projects)-1); column < len(c.scene.Configs) {
		c.Fire(projects[column], nil)
	} else {
		c.Fire(projects[column], c.yours)
	}
}

func (c *Compare) edit() {
	_, err := c.app.Home.Find(c.scene.CopyID(c.agent))
	switch {
	case c.ofLab:
		c.openEditor()
	case err != nil:
		c.copyColumn()
	default:
		name := c.scene.Configs[c.column].Name
		choices := []ui.Item{{Text: "Edit it"}, {Text: "Put it aside, and start from " + name}}
		c.app.Choose("You already have a copy", "", choices, func(choice int) {
			[]func(){c.openEditor, c.copyColumn}[choice]()
		})
	}
}

func (c *Compare) copyColumn() {
	starter := c.scene.Starter(c.agent, c.scene.Configs[min(c.column, len(c.scene.Configs)-1)])
	ui.Run(c.ctx, c.app.Window, &c.build, func(ctx context.Context) (labs.Workspace, error) {
		w, _, err := c.app.Home.Rebuild(ctx, starter)
		return w, err
	}, func(_ labs.Workspace, err error) {
		if !c.app.Failed(err) {
			c.use(c.agent)
			c.watcher.Run(c.ctx)
			c.openEditor()
		}
	})
}

func (c *Compare) openEditor() {
	if c.yours == nil {
		return
	}
	c.app.Edit(c.yourProject(), c.yours.Env(), c.edited)
}

func (c *Compare) yourProject() playground.Project {
	return playground.OfWorkspace(playground.Yours, *c.yours, c.agent)
}

func (c *Compare) edited() {
	c.app.Say("Your copy plays again at each save. It is in " + c.yours.Project())
	c.toLast = true
	c.watcher.Run(c.ctx)
}
