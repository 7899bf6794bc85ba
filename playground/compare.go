package playground

import (
	"context"
	"maps"
	"slices"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

// Yours names the column that plays the learner's workspace or their edited copy.
const Yours = "yours"

// Comparison is one session under several configurations.
type Comparison struct {
	Columns []Column `json:"configs"`
	Rows    []Row    `json:"-"`
	// Watch are the paths whose fate tells the configurations apart.
	Watch []string `json:"-"`
	// Caveats say where a configuration cannot do on this agent what it does on others.
	Caveats []string `json:"-"`
}

// Column is the session under one configuration.
type Column struct {
	Name  string `json:"name"`
	About string `json:"about,omitempty"`
	*sessions.Trace
}

// Row is one step of the script, and how it went in each column; nil where its branch was not taken.
type Row struct {
	Number int // zero for the start and the end
	Step   *sessions.Frame
	Frames []*sessions.Frame
}

// Changed reports whether the session left a change under a path.
func (c Column) Changed(pattern string) bool {
	return slices.ContainsFunc(c.Changes, func(change workspace.Change) bool { return tools.MatchPath(pattern, change.Path) })
}

// Describe adds what a built-in session says of its configurations, which are the first columns.
func (c *Comparison) Describe(scene *labs.Scene) {
	c.Watch = scene.Watch
	for i, config := range scene.Configs {
		if agent, err := agents.Find(c.Columns[i].Agent); err == nil {
			if c.Columns[i].About = config.AboutOn(agent); c.Columns[i].About != config.About {
				c.Caveats = append(c.Caveats, config.Name+": "+c.Columns[i].About)
			}
		}
	}
}

// Configs are a built-in session's configurations, for one agent.
func Configs(scene *labs.Scene, agent hooks.Agent) (projects []Project) {
	for _, config := range scene.Configs {
		projects = append(projects, OfScene(scene, config, agent))
	}
	return projects
}

// Compare plays a session in each project at once.
func Compare(ctx context.Context, session labs.Session, projects []Project, c Conditions) (*Comparison, error) {
	columns, err := grader.Each(ctx, projects, func(p Project) (Column, error) {
		trace, err := p.Play(ctx, session, c)
		return Column{Name: p.Name, Trace: trace}, err
	})
	if err != nil {
		return nil, err
	}
	return Align(columns...), nil
}

// Align puts traces of one script side by side. A step that no column reached has no row, unless there is only one.
func Align(columns ...Column) *Comparison {
	rows := map[int]*Row{}
	for i, column := range columns {
		for _, f := range column.Frames() {
			if !f.Reached && len(columns) > 1 {
				continue
			}
			if rows[f.Order] == nil {
				rows[f.Order] = &Row{Step: f, Frames: make([]*sessions.Frame, len(columns))}
			}
			rows[f.Order].Frames[i] = f
		}
	}
	c, number := &Comparison{Columns: columns}, 0
	for _, order := range slices.Sorted(maps.Keys(rows)) {
		row := *rows[order]
		if kind := row.Step.Kind; kind != sessions.StartFrame && kind != sessions.EndFrame {
			number++
			row.Number = number
		}
		c.Rows = append(c.Rows, row)
	}
	return c
}
