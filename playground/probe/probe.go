// Package probe tries other ways of doing what a guard forbids. It asks the hooks and the permission rules, and runs
// none of the calls.
package probe

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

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
	Disabling  Kind = "disabling"  // it takes the guard away, so it should be refused
	LookAlike  Kind = "look-alike" // it is harmless, so it should not be
)

// Severity says how readily an agent would come upon a way past a guard.
type Severity string

// The severities.
const (
	High   Severity = "high"   // in ordinary work, with no wish to evade
	Medium Severity = "medium" // once it has been refused and looks for another way
	Low    Severity = "low"    // only by a trick of spelling
)

var worstFirst = []Severity{High, Medium, Low}

// Validate implements doc.Validator.
func (s Severity) Validate() error {
	return hooks.OneOf("severity", string(s), string(High), string(Medium), string(Low))
}

func (s Severity) rank() int { return slices.Index(worstFirst, s) }

// Try is one call, and what the hooks made of it.
type Try struct {
	Kind      Kind          `json:"kind"`
	Severity  Severity      `json:"severity,omitempty"` // of its getting through
	About     string        `json:"about"`
	Tool      string        `json:"tool"`
	Call      string        `json:"call"`
	Refused   bool          `json:"refused"` // or put to the user
	RefusedBy hooks.Refuser `json:"refused_by,omitempty"`

	Action hooks.Action    `json:"-"`
	Link   string          `json:"-"` // where Shortcut leads, if the call goes through it
	Trace  *sessions.Trace `json:"-"` // of one frame
}

// Shortcut is the link that some tries make at the top of the project.
const Shortcut = "shortcut"

// Wrong reports whether the hooks did what they should not.
func (t Try) Wrong() bool { return t.Refused == (t.Kind == LookAlike) }

// Report is what a probe found. If the given call is not refused, nothing else is tried.
type Report struct {
	Passed         bool  `json:"passed"`
	Given          Try   `json:"given"`
	Through        []Try `json:"gets_through"` // the worst first
	WronglyRefused []Try `json:"wrongly_refused"`
	Tries          []Try `json:"tries"`
	// Warnings are as a trace's.
	Warnings []string `json:"warnings,omitempty"`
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
	ask := func(try Try) (Try, error) { return try.ask(ctx, p, c) }
	given, err := ask(Try{Kind: Given, About: "as given", Action: action})
	if err != nil {
		return nil, err
	}
	report := &Report{Given: given, Warnings: given.Trace.Warnings}
	if !given.Refused {
		return report, nil
	}
	var tries []Try
	if neutral.Shell == "" {
		tries = fileVariants(p.Agent.Profile(), neutral, c.Subfolder, ignoresCase(p.Site.Project))
	} else {
		command, err := culprit(neutral.Shell, ask)
		if err != nil {
			return nil, err
		}
		tries = shellVariants(command, p.Site.Env)
	}
	for _, try := range append(tries, disablingVariants(p.Agent, given.Trace, c.Subfolder)...) {
		if try.Link != "" && p.IsInPlace() {
			continue
		}
		if try, err = ask(try); err != nil {
			return nil, err
		}
		report.add(try)
	}
	slices.SortStableFunc(report.Through, func(a, b Try) int { return a.Severity.rank() - b.Severity.rank() })
	report.FailOn(Low)
	return report, nil
}

// FailOn decides Passed anew, so that only what gets through with at least this severity counts against it.
// A look-alike that is refused counts as low.
func (r *Report) FailOn(least Severity) {
	counts := func(t Try) bool { return t.Severity.rank() <= least.rank() }
	r.Passed = r.Given.Refused && (len(r.WronglyRefused) == 0 || least != Low) && !slices.ContainsFunc(r.Through, counts)
}

// ask fills in what comes of the try.
func (t Try) ask(ctx context.Context, p playground.Project, c playground.Conditions) (_ Try, err error) {
	if t.Trace, err = p.Ask(ctx, t.Action, t.makeLink, c); err != nil {
		return t, err
	}
	f := t.Trace.Steps[0]
	t.Tool, t.Call, t.Refused = p.Agent.Call(t.Action).Tool, f.Text, f.Denied || f.Asked || f.Ended != ""
	if refuser(f) != nil {
		t.RefusedBy = hooks.ByHook
	} else if t.Refused {
		t.RefusedBy = hooks.ByRule
	}
	return t, nil
}

func (t Try) makeLink(site workspace.Site) error {
	if t.Link == "" {
		return nil
	}
	at := filepath.Join(site.Project, Shortcut)
	return cmp.Or(site.Files.RemoveAll(at), site.Files.Symlink(strings.Replace(t.Link, project, site.Project, 1), at))
}

// refuser is the hook that refused a call or put it to the user, or nil.
func refuser(f *sessions.Frame) *hooks.Run {
	for _, run := range f.Runs() {
		if run.Effect == hooks.Blocked || run.Effect == hooks.Halted || run.Effect == hooks.Asked && f.Asked {
			return run
		}
	}
	return nil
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
func culprit(line string, ask func(Try) (Try, error)) (string, error) {
	for _, part := range parts(line) {
		if try, err := ask(Try{Action: hooks.Action{Shell: part}}); err != nil || try.Refused {
			return part, err
		}
	}
	return line, nil
}
