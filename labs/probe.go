package labs

import (
	"errors"

	"hooklab/sessions"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// Probe is something to try in a fresh copy of a project, and what should come
// of it. Lab checks and a project's own tests are both made of probes. With no
// call, steps, session or event, it only looks at the files.
type Probe struct {
	doc.Source
	ID    string `doc:"id"`
	About string `doc:"about"`
	// Each repeats the probe for each item, which its text holds as {{item}} or {{item.key}}.
	Each   []*doc.Node `doc:"each"`
	Agents []string    `doc:"agents"`
	Setting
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
func (p *Probe) Validate() error {
	switch {
	case p.Forms()+hooks.Count(p.Steps != nil, p.Session != "", p.Fire != nil) > 1:
		return errors.New(`give just one of a call, "steps", "session" or "fire"`)
	case len(p.Expect) == 0:
		return errors.New(`it needs "expect", or it could not fail`)
	case p.Each != nil && len(p.Each) == 0:
		return errors.New(`"each" is empty, so nothing would be tried`)
	}
	return nil
}

// Plays reports whether the probe involves the agent.
func (p Probe) Plays() bool {
	return p.Forms() > 0 || p.Steps != nil || p.Session != "" || p.Fire != nil || p.Prompt != ""
}

// Fill returns the probe with all its text passed through fill.
func (p Probe) Fill(fill func(string) string) (filled Probe, err error) {
	err = doc.Bind(p.Node.Rewrite(fill), &filled)
	return filled, err
}

// Fire is one event to send, with no tool run.
type Fire struct {
	Event string `doc:"event"`
	hooks.Action
	With  *doc.Node `doc:"with"`  // keys to write over the sample payload
	Stdin *string   `doc:"stdin"` // sent as it is
}

// ShorthandKey lets an event with no call be written as its name.
func (*Fire) ShorthandKey() string { return "event" }

// Validate implements doc.Validator.
func (f *Fire) Validate() error { return required(`"fire"`, "event", f.Event) }

// Shot is the event as the engine takes it.
func (f Fire) Shot() sessions.Shot {
	return sessions.Shot{Event: f.Event, Action: f.Action, With: f.With, Stdin: f.Stdin}
}
