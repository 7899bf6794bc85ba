// Package labs reads labs, which are folders of data, and builds their workspaces.
package labs

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"hooklab/labs/progress"
	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/mutate"
	"hooklab/sessions/proc"
)

// Format is the newest version of lab.yaml.
const Format = 1

// Lab is one lab: its lab.yaml, and the prose and sessions beside it.
type Lab struct {
	doc.Source
	Format  int      `doc:"format"`
	ID      string   `doc:"id"`
	Title   string   `doc:"title"`
	Summary string   `doc:"summary"`
	Track   string   `doc:"track"`
	Order   int      `doc:"order"`
	Minutes int      `doc:"minutes"`
	AgentID string   `doc:"agent"`
	Needs   []string `doc:"needs"`   // programs beyond git, sh and jq
	Project string   `doc:"project"` // the name of its folder
	Compare string   `doc:"compare"` // a built-in session in which the workspace is a column

	History     []Commit `doc:"history"`
	Uncommitted Change   `doc:"uncommitted"`

	Steps     []Step     `doc:"steps"`
	Checks    []Check    `doc:"checks"`
	Questions []Question `doc:"questions"`
	Answers   []Answer   `doc:"answers"` // right ones; the first is the reference

	ReasonWords int          `doc:"reason_words"` // the fewest that count as a reason
	Equivalent  []Equivalent `doc:"equivalent"`

	Agent    hooks.Agent
	Briefing string
	Journal  Journal
	Sessions map[string]Session
	Assets   Assets
	Dir      string // on disk; "" for a built-in lab
	File     string // its lab.yaml, for messages

	Scoreboard *Scoreboard // nil if it has none

	Drill  progress.Drill  // which one, if it is a drill
	Faults []mutate.Mutant // that were planted in it
}

// Commit is one commit of the starter's history.
type Commit struct {
	Message string `doc:"message"`
	Author  string `doc:"author"`
	Name    string `doc:"name"` // for tests to refer to
	Change
}

// Step is one page of the guide. It may offer something to try.
type Step struct {
	doc.Source
	Title    string `doc:"title"`
	Text     string `doc:"text"`
	Fire     *Fire  `doc:"fire"`
	Session  string `doc:"session"`
	Question string `doc:"question"`
	Check    string `doc:"check"`
}

// Session is a script, and the state of the workspace that it starts from.
type Session struct {
	sessions.Script
	Setting
	Surroundings
	Assets Assets // of its lab
}

// Check is one thing that the learner is held to.
type Check struct {
	doc.Source
	ID         string      `doc:"id"`
	Title      string      `doc:"title"`
	Extension  bool        `doc:"extension"` // not needed for a pass
	Tests      []Test      `doc:"probes"`
	Hints      []Hint      `doc:"hints"`
	WrongTurns []WrongTurn `doc:"wrong_turns"`
}

// Hint is one nudge, and the journal section that goes with it.
type Hint struct {
	doc.Source
	Text    string `doc:"text"    json:"text"`
	Journal string `doc:"journal" json:"journal"`
}

// WrongTurn is a mistake that a check knows by how its tests come out. The first that fits is named.
type WrongTurn struct {
	doc.Source
	ID     string   `doc:"id"`
	Say    string   `doc:"say"`
	Fails  []string `doc:"fails"`  // tests that fail
	Passes []string `doc:"passes"` // tests that pass
	Shows  Pattern  `doc:"shows"`  // found in the evidence of those that fail
	Unless Pattern  `doc:"unless"` // found in no failure's evidence
	// Crash is found in the error of a hook that crashes because of this mistake. Other crashes rule the turn out.
	Crash    Pattern  `doc:"crash"`
	Examples []Answer `doc:"example"`
}

// Answer is a right or wrong answer, as a change to the starter or to a right answer.
type Answer struct {
	doc.Source
	ID    string `doc:"id"`
	About string `doc:"about"`
	From  string `doc:"from"`
	// Needs are programs beyond the lab's own. Without them the answer cannot be verified.
	Needs []string `doc:"needs"`
	Change
}

// Validate implements doc.Validator.
func (c *Check) Validate() error {
	if len(c.Tests) == 0 {
		return errors.New(`a check needs "probes", or it could not fail`)
	}
	for _, test := range c.Tests {
		if err := test.CheckPlaceholders(); err != nil {
			return err
		}
	}
	return required("a check", "id", c.ID, "title", c.Title)
}

// Validate implements doc.Validator.
func (w *WrongTurn) Validate() error {
	if w.Fails == nil && w.Shows == "" {
		return errors.New(`a wrong turn needs "fails" or "shows", to be recognised by`)
	}
	return required("a wrong turn", "id", w.ID, "say", w.Say)
}

// required is an error for the first of some keys, each followed by its value, that is empty.
func required(what string, pairs ...string) error {
	for i := 0; i < len(pairs); i += 2 {
		if strings.TrimSpace(pairs[i+1]) == "" {
			return fmt.Errorf("%s needs %q", what, pairs[i])
		}
	}
	return nil
}

// Check finds a check by its id.
func (l *Lab) Check(id string) (Check, error) {
	return byID("check", id, l.Checks, func(c Check) string { return c.ID })
}

// Question finds a question by its id.
func (l *Lab) Question(id string) (Question, error) {
	return byID("question", id, l.Questions, func(q Question) string { return q.ID })
}

// Answer finds a right answer by its id.
func (l *Lab) Answer(id string) (Answer, error) {
	return byID("answer", id, l.Answers, func(a Answer) string { return a.ID })
}

// Reference is the answer that learners are shown.
func (l *Lab) Reference() Answer { return l.Answers[0] }

func byID[T any](what, id string, all []T, idOf func(T) string) (found T, err error) {
	ids := make([]string, len(all))
	for i, item := range all {
		ids[i] = idOf(item)
	}
	if i := slices.Index(ids, id); i >= 0 {
		return all[i], nil
	}
	return found, hooks.OneOf(what, id, ids...)
}

// PlaysOnly reports whether every test of the lab is for that agent.
func (l *Lab) PlaysOnly(agent string) bool {
	for _, check := range l.Checks {
		for _, test := range check.Tests {
			if slices.ContainsFunc(test.Agents, func(id string) bool { return id != agent }) {
				return false
			}
		}
	}
	return l.Agent.Profile().ID == agent
}

// Serves reports whether any of the lab's tests needs a loopback interface.
func (l *Lab) Serves() bool {
	return slices.ContainsFunc(l.Checks, func(c Check) bool {
		return slices.ContainsFunc(c.Tests, func(t Test) bool { return l.SurroundingsOf(t).Serve != nil })
	})
}

// SurroundingsOf is what a test, or else the session that it names, puts around the project.
func (l *Lab) SurroundingsOf(t Test) Surroundings { return t.Or(l.Sessions[t.Session].Surroundings) }

// Missing lists the programs that the lab needs and this machine lacks.
func (l *Lab) Missing() []string { return Missing(append([]string{"git"}, l.Needs...)) }

// Missing lists those of some programs that this machine lacks.
func Missing(programs []string) []string {
	return slices.DeleteFunc(slices.Clone(programs), func(program string) bool {
		_, err := proc.Inherited().LookPath(program)
		return err == nil
	})
}

// Ready is an error if this machine cannot run the lab.
func (l *Lab) Ready() error {
	if missing := l.Missing(); len(missing) > 0 {
		return fmt.Errorf("the lab %s needs %s on your PATH; install what is missing and try again (`hooklab setup` checks this machine)",
			l.ID, strings.Join(missing, " and "))
	}
	return nil
}
