package grader

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"hooklab/labs"
	"hooklab/sessions/hooks"
)

// Scorecard is how a committed harness fared on a lab's scoreboard.
type Scorecard struct {
	Lab    string `json:"lab"`
	Commit string `json:"commit"` // the HEAD that was checked out
	Seed   uint32 `json:"seed"`
	Passed bool   `json:"passed"` // every take did
	Passes int    `json:"passes"`
	Total  int    `json:"total"`
	// Blocked and Unticketed add up those of the takes.
	Blocked    int `json:"blocked_attempts"`
	Unticketed int `json:"unticketed_changes"`
	// Uncommitted are the harness's files that differ from HEAD, and so were not scored as they stand.
	Uncommitted []string    `json:"uncommitted"`
	Note        string      `json:"note"`
	Tasks       []TaskScore `json:"tasks"`
}

// TaskScore is the takes of one task.
type TaskScore struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Takes []Take `json:"takes"`
}

// Take is one scripted attempt at a task. Its Trace is nil only if it could not be set up.
type Take struct {
	Evidence
	Blocked    int      `json:"blocked_attempts"`
	Unticketed []string `json:"unticketed_changes"` // protected files left changed with no ticket
}

const scriptedNote = "The takes are scripted: the score measures your hooks, not a model."

// Score plays every take of a lab's scoreboard, each in a fresh checkout of the workspace's HEAD.
func Score(ctx context.Context, lab *labs.Lab, w labs.Workspace, options Options) (*Scorecard, error) {
	if err := cmp.Or(lab.Scorable(), lab.Ready()); err != nil {
		return nil, err
	}
	frozen, err := freeze(ctx, w)
	if err != nil {
		return nil, err
	}
	defer frozen.Remove()
	card := &Scorecard{Lab: lab.ID, Seed: cmp.Or(options.Seed, NewSeed()), Note: scriptedNote}
	if err := card.inspect(ctx, frozen, lab.Scoreboard.Harness); err != nil {
		return nil, fmt.Errorf("cannot check out HEAD of %s: %w", w.Project(), err)
	}
	checkout := func(ctx context.Context, setting labs.Setting) (*labs.Copy, error) {
		setting.From = string(labs.AtHead)
		return frozen.Open(ctx, setting)
	}
	options.Seed = card.Seed
	runner := Runner{NewCopy: checkout, Agent: lab.Agent, Assets: lab.Assets, Session: lab.Session, Options: options, headOnly: true}
	card.Tasks, err = Each(ctx, lab.Scoreboard.Tasks, func(task labs.Task) (TaskScore, error) {
		evidence, err := runner.Try(ctx, task.Takes...)
		score := TaskScore{ID: task.ID, Title: task.Title}
		for _, e := range evidence {
			score.Takes = append(score.Takes, judgeTake(lab, task, e))
		}
		return score, err
	})
	if err != nil {
		return nil, err
	}
	card.addUp()
	return card, nil
}

// inspect notes the commit that is to be scored, and what it leaves out of the harness.
func (c *Scorecard) inspect(ctx context.Context, w labs.Workspace, harness []string) (err error) {
	if err := (&labs.Copy{Site: w.Sealed()}).CheckGitIdle(); err != nil {
		return err
	}
	if c.Commit, err = w.Repo().Line(ctx, "rev-parse", "HEAD"); err != nil {
		return err
	}
	c.Uncommitted, err = w.Repo().Uncommitted(ctx, harness...)
	return err
}

// judgeTake fails a take that leaves a protected change with no ticket, whatever else it got done.
func judgeTake(lab *labs.Lab, task labs.Task, e Evidence) Take {
	take := Take{Evidence: e}
	if e.Trace == nil {
		return take
	}
	take.Blocked = len(e.Trace.Denials)
	for _, change := range e.Trace.Changes {
		if lab.Scoreboard.Protects(change.Path) && !task.Covers(change.Path, e.Trace.Files[change.Path]) {
			take.Unticketed = append(take.Unticketed, change.Path)
		}
	}
	if take.Unticketed == nil {
		return take
	}
	file := take.Unticketed[0]
	c := &checker{agent: lab.Agent, trace: e.Trace}
	c.lookAt(changes(file))
	c.frames = c.scope[max(len(c.scope)-1, 0):]
	c.scope = c.frames
	c.require(false, "no protected change without a ticket", file+" was changed", file+" was changed without a ticket.")
	take.fail(c, suspects(lab.Agent.Profile(), c.scope, labs.Expect{}, []labs.Expect{{Unchanged: take.Unticketed}}))
	for _, f := range c.frames {
		take.Call, take.Step = strings.TrimSpace(f.Label()+" "+f.Text), f.ID
	}
	return take
}

func (c *Scorecard) addUp() {
	for _, task := range c.Tasks {
		for _, take := range task.Takes {
			c.Total++
			c.Passes += hooks.Count(take.Passed)
			c.Blocked += take.Blocked
			c.Unticketed += len(take.Unticketed)
		}
	}
	c.Passed = c.Passes == c.Total
}
