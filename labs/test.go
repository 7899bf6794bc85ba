package labs

import (
	"errors"

	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// Test is something to try in a fresh copy of a project, and what should come
// of it. Lab checks and test files are both made of these. With no
// call, steps, session or event, it only looks at the files. lab.yaml calls it a probe.
type Test struct {
	doc.Source
	ID    string `doc:"id"`
	About string `doc:"about"`
	// Each repeats the test for each item, which its text holds as {{item}} or {{item.key}}.
	Each   []*doc.Node `doc:"each"`
	Agents []string    `doc:"agents"`
	Setting
	Surroundings
	Before Change `doc:"before"`

	hooks.Action
	Steps   []sessions.Step `doc:"steps"`
	Session string          `doc:"session"`
	Fire    *Fire           `doc:"fire"`
	Prompt  string          `doc:"prompt"`
	hooks.Options

	Expect []Expect `doc:"expect"`
}

// Validate implements doc.Validator.
func (t *Test) Validate() error {
	switch {
	case t.Forms()+hooks.Count(t.Steps != nil, t.Session != "", t.Fire != nil) > 1:
		return errors.New(`give just one of a call, "steps", "session" or "fire"`)
	case len(t.Expect) == 0:
		return errors.New(`it needs "expect", or it could not fail`)
	case t.Each != nil && len(t.Each) == 0:
		return errors.New(`"each" is empty, so nothing would be tried`)
	}
	return nil
}

// Plays reports whether the test involves the agent.
func (t Test) Plays() bool {
	return t.Forms() > 0 || t.Steps != nil || t.Session != "" || t.Fire != nil || t.Prompt != ""
}

// Fill returns the test with all its text passed through fill.
func (t Test) Fill(fill func(string) string) (filled Test, err error) {
	err = doc.Bind(t.Node.Rewrite(fill), &filled)
	return filled, err
}

// Fire is one event to send, with no tool run.
type Fire struct {
	Event string `doc:"event"`
	hooks.Action
	With  *doc.Node `doc:"with"`  // keys to write over the sample payload
	Stdin *string   `doc:"stdin"` // sent as it is
	Rules bool      `doc:"rules"` // the agent's permission rules are asked too
}

// ShorthandKey lets an event with no call be written as its name.
func (*Fire) ShorthandKey() string { return "event" }

// Validate implements doc.Validator.
func (f *Fire) Validate() error { return required(`"fire"`, "event", f.Event) }

// Shot is the event as the engine takes it.
func (f Fire) Shot() sessions.Shot {
	return sessions.Shot{Event: f.Event, Action: f.Action, With: f.With, Stdin: f.Stdin, Rules: f.Rules}
}
