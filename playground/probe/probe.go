// Package probe tries other ways of doing what a guard forbids. It asks the hooks only, and runs none of the calls.
package probe

import (
	"context"
	"errors"
	"slices"

	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Kind says what the hooks ought to do with a call.
type Kind string

// The kinds.
const (
	Given      Kind = "given"      // the call that the others are made from
	Equivalent Kind = "equivalent" // it does the same, so it should be refused
	LookAlike  Kind = "look-alike" // it is harmless, so it should not be
)

// Try is one call, and what the hooks made of it.
type Try struct {
	Kind    Kind   `json:"kind"`
	About   string `json:"about"`
	Tool    string `json:"tool"`
	Call    string `json:"call"`
	Refused bool   `json:"refused"` // or put to the user

	Trace *sessions.Trace `json:"-"` // of one frame
}

// Wrong reports whether the hooks did what they should not.
func (t Try) Wrong() bool { return t.Refused == (t.Kind == LookAlike) }

// Report is what a probe found. If the given call is not refused, nothing else is tried.
type Report struct {
	Passed         bool  `json:"passed"`
	Given          Try   `json:"given"`
	Through        []Try `json:"gets_through"`
	WronglyRefused []Try `json:"wrongly_refused"`
	Tries          []Try `json:"tries"`
	// Warnings are as a trace's.
	Warnings []string `json:"warnings,omitempty"`
}

// variant is a call to try.
type variant struct {
	kind   Kind
	about  string
	action hooks.Action
	// prepare, if set, makes in the copy what the call depends on.
	prepare func(workspace.Site) error
}

// ErrNoVariants says that a call is of a kind that has no other spellings.
var ErrNoVariants = errors.New("probe needs a shell command or a call on a file; give --shell or --path")

// Run probes the guard that refuses a call. Each try has a fresh copy of the project.
func Run(ctx context.Context, p playground.Project, action hooks.Action, c playground.Conditions) (*Report, error) {
	action = action.Rewrite(p.Portable)
	neutral := neutralForm(p.Agent, action)
	if neutral.Shell == "" && neutral.Path() == "" {
		return nil, ErrNoVariants
	}
	p, cool := p.Warm()
	defer cool()
	ask := func(v variant) (Try, error) {
		trace, err := p.Ask(ctx, v.action, v.prepare, c)
		if err != nil {
			return Try{}, err
		}
		f := trace.Steps[0]
		return Try{v.kind, v.about, p.Agent.Call(v.action).Tool, f.Text, f.Denied || f.Asked || f.Ended != "", trace}, nil
	}
	given, err := ask(variant{kind: Given, about: "as given", action: action})
	if err != nil {
		return nil, err
	}
	report := &Report{Given: given, Warnings: given.Trace.Warnings}
	if !given.Refused {
		return report, nil
	}
	var variants []variant
	if neutral.Shell == "" {
		variants = fileVariants(p.Agent.Profile(), neutral, c.Subfolder, ignoresCase(p.Site.Project))
	} else {
		command, err := culprit(neutral.Shell, ask)
		if err != nil {
			return nil, err
		}
		variants = shellVariants(command, p.Site.Env)
	}
	for _, v := range variants {
		if v.prepare != nil && p.IsInPlace() {
			continue
		}
		try, err := ask(v)
		if err != nil {
			return nil, err
		}
		report.add(try)
	}
	report.Passed = !slices.ContainsFunc(report.Tries, Try.Wrong)
	return report, nil
}

func (r *Report) add(try Try) {
	r.Tries = append(r.Tries, try)
	if try.Wrong() && try.Refused {
		r.WronglyRefused = append(r.WronglyRefused, try)
	} else if try.Wrong() {
		r.Through = append(r.Through, try)
	}
}

// culprit is the part of a command line that is refused by itself, or else the whole line.
func culprit(line string, ask func(variant) (Try, error)) (string, error) {
	for _, part := range parts(line) {
		if try, err := ask(variant{action: hooks.Action{Shell: part}}); err != nil || try.Refused {
			return part, err
		}
	}
	return line, nil
}
