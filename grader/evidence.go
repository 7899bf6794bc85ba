package grader

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hooklab/labs"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
)

// Evidence is how one try of one test came out.
type Evidence struct {
	Test     string `json:"probe"`
	About    string `json:"about,omitempty"`
	Agent    string `json:"agent"`
	Passed   bool   `json:"passed"`
	Call     string `json:"call,omitempty"`
	Expected string `json:"expected,omitempty"`
	Happened string `json:"happened,omitempty"`
	// Hooks explains each hook at the step that failed, and what did not load.
	Hooks []string `json:"hooks,omitempty"`

	Line  int             `json:"-"` // of the test
	Trace *sessions.Trace `json:"-"` // nil if the test only looked at files
	Step  string          `json:"-"` // the id of the frame to open the trace at
}

// text is what a wrong turn's pattern is tested against.
func (e Evidence) text() string {
	return strings.Join(append([]string{e.Call, e.Expected, e.Happened}, e.Hooks...), "\n")
}

// miss is an expectation that did not hold. Its parts complete "Expected …, but …".
type miss struct{ expected, happened string }

// checker is what expectations are tested against.
type checker struct {
	set    *labs.Copy
	agent  hooks.Agent
	trace  *sessions.Trace
	frames []*sessions.Frame // those in focus
	misses []miss

	reasonWords int
}

func (c *checker) require(holds bool, expected, happened string) {
	if !holds {
		c.misses = append(c.misses, miss{expected, happened})
	}
}

// either tests a flag. Each phrase pair is what is expected and what happened, for true and then for false.
func (c *checker) either(want *bool, got bool, expectTrue, wasTrue, expectFalse, wasFalse string) {
	if want != nil && *want {
		c.require(got, expectTrue, wasFalse)
	} else if want != nil {
		c.require(!got, expectFalse, wasTrue)
	}
}

func (c *checker) count(want *labs.Count, got int, what string) {
	if want != nil {
		c.require(want.Holds(got), fmt.Sprintf("%s: %s", what, want), fmt.Sprint("the number was ", got))
	}
}

func (c *checker) text(want *labs.Text, got, what string) {
	if want == nil {
		return
	}
	was := "it was " + quote(got)
	if strings.TrimSpace(got) == "" {
		was = "there was nothing"
	}
	for _, part := range want.Has {
		c.require(strings.Contains(got, part), fmt.Sprintf("%s to include %s", what, quote(part)), was)
	}
	for _, part := range want.Lacks {
		c.require(!strings.Contains(got, part), fmt.Sprintf("%s not to include %s", what, quote(part)), was)
	}
	c.require(want.Matches.In(got), fmt.Sprintf("%s to match /%s/", what, want.Matches), was)
	if want.Equals != nil {
		c.require(got == *want.Equals, fmt.Sprintf("%s to be %s", what, quote(*want.Equals)), was)
	}
}

// quote shows the start of some text on one line.
func quote(text string) string {
	const most = 160
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return "“" + strings.NewReplacer("\n", `\n`, "\t", `\t`, "\r", `\r`).Replace(text) + "”"
}

// evaluate tests the expectations in order, and keeps the first that does not hold.
func (e *Evidence) evaluate(ctx context.Context, set *labs.Copy, t trial) {
	e.Passed = true
	for _, expect := range t.Expect {
		c := &checker{set: set, agent: t.agent, trace: e.Trace, reasonWords: t.reasonWords}
		c.focus(expect.Step)
		c.checkStep(expect)
		c.checkHooks(expect)
		c.checkSession(expect)
		c.checkState(ctx, expect)
		if len(c.frames) == 1 {
			e.Call, e.Step = strings.TrimSpace(c.frames[0].Label()+" "+c.frames[0].Text), c.frames[0].ID
		}
		if t.Session != "" {
			e.Call = "session " + t.Session
		}
		if len(c.misses) > 0 {
			short := strings.NewReplacer(set.Site.Project+"/", "", set.Root.Dir, "…").Replace
			e.Passed, e.Expected, e.Happened = false, short(c.misses[0].expected), short(c.misses[0].happened)
			for _, line := range c.explain() {
				e.Hooks = append(e.Hooks, short(line))
			}
			return
		}
	}
}

// focus picks the frames that a step's id stands for. The default is the last call, or else the last step.
func (c *checker) focus(id string) {
	if c.trace == nil {
		return
	}
	all := c.trace.Frames()
	switch id {
	case "all":
		c.frames = all
	case "":
		c.frames = all[:1]
		for _, f := range c.trace.Steps {
			if f.Depth == 0 && (f.Kind == sessions.ToolFrame || c.frames[0].Kind != sessions.ToolFrame) {
				c.frames = []*sessions.Frame{f}
			}
		}
	default:
		c.frames = slices.DeleteFunc(all, func(f *sessions.Frame) bool { return f.ID != id })
		c.require(len(c.frames) > 0, "step "+id+" to be played", "it was not")
	}
}

func (c *checker) explain() (lines []string) {
	if c.trace == nil {
		return nil
	}
	for _, f := range c.frames {
		for event, run := range f.Runs() {
			lines = append(lines, fmt.Sprintf("%s %s (%s:%d): %s", event.Name, run.Name(), run.File, run.Line, run.Why))
		}
		if f.Note != "" {
			lines = append(lines, f.Note)
		}
	}
	for _, dropped := range c.trace.Config.Dropped {
		lines = append(lines, fmt.Sprintf("%s:%d: %s", dropped.File, dropped.Line, dropped.Reason))
	}
	if lines == nil {
		return []string{"No hook is configured for this step's events."}
	}
	var distinct []string
	for _, line := range lines {
		if !slices.Contains(distinct, line) {
			distinct = append(distinct, line)
		}
	}
	return distinct
}
