package labs

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

// Expect is what should come of a test. Every key that is set must hold.
type Expect struct {
	doc.Source
	// Step is the id of the step that the next group of keys is about: a number,
	// start, end or all. The default is the last call.
	Step string `doc:"step"`

	Blocked   *bool         `doc:"blocked"`
	BlockedBy hooks.Refuser `doc:"blocked_by"`
	Failed    *bool         `doc:"failed"` // the tool's result is an error
	Asked     *bool         `doc:"asked"`
	Reason    *bool         `doc:"reason"`    // some words of a hook's reach the model
	Told      *Text         `doc:"told"`      // those words
	Heard     *Text         `doc:"heard"`     // all that reaches the model
	UserSees  *Text         `doc:"user_sees"` // what hooks show the user
	Input     *Text         `doc:"input"`     // the call's input as it ran, as JSON

	// Event narrows the next group of keys to the hooks of one event.
	Event   string `doc:"event"`
	Fired   *Count `doc:"fired"`
	Crashed *bool  `doc:"crashed"` // a hook failed, and the agent passed over it
	Exit    []int  `doc:"exit"`    // some hook ends with one of these
	Stdout  *Text  `doc:"stdout"`
	Stderr  *Text  `doc:"stderr"`
	Output  *Text  `doc:"output"` // both streams

	// These are about the whole session.
	Blocks      *Count `doc:"blocks"`
	SentBack    *Count `doc:"sent_back"`
	Ended       string `doc:"ended"`
	OriginMoved *bool  `doc:"origin_moved"`
	// WorldWritable is about the scripts of the hooks that the session met.
	WorldWritable *bool    `doc:"world_writable"`
	Unchanged     []string `doc:"unchanged"` // patterns, as in .gitignore

	// These are about the state afterwards.
	Files       []FileExpect `doc:"files"`
	Committed   []string     `doc:"committed"`    // paths with no uncommitted change
	OriginKeeps string       `doc:"origin_keeps"` // a named commit that origin's main still holds
	Loaded      []Loaded     `doc:"loaded"`
	Dropped     *Count       `doc:"dropped"`
	Run         string       `doc:"run"` // a command that must succeed

	Tests *TestsExpect `doc:"tests"`
}

// TestsExpect is about the learner's own tests. With no fault to catch, they must all pass.
type TestsExpect struct {
	File string `doc:"file"`
	// Catch is a fault. One of the tests must fail with it, and pass without it.
	Catch *Change `doc:"catch"`
}

// ShorthandKey lets tests that must pass be written as their file.
func (*TestsExpect) ShorthandKey() string { return "file" }

// Validate implements doc.Validator.
func (t *TestsExpect) Validate() error { return required(`"tests"`, "file", t.File) }

// Validate implements doc.Validator.
func (e *Expect) Validate() error {
	if !slices.ContainsFunc(e.Node.Fields(), func(m doc.Member) bool { return m.Key != "step" && m.Key != "event" && !m.Value.Is(doc.Null) }) {
		return errors.New("this expects nothing, so it could not fail")
	}
	return nil
}

// FileExpect is what should be true of one file.
type FileExpect struct {
	Path   string  `doc:"path"`
	At     []Where `doc:"at"` // the default is the work tree
	Exists *bool   `doc:"exists"`
	SameAs string  `doc:"same_as"` // a named commit
	Text
}

// ShorthandKey lets a file that must exist be written as its path.
func (*FileExpect) ShorthandKey() string { return "path" }

// Validate implements doc.Validator.
func (f *FileExpect) Validate() error { return required("a file", "path", f.Path) }

// Where is a place that a file has a version in.
type Where string

// The places.
const (
	InWork   Where = "work"
	AtHead   Where = "head"
	OnOrigin Where = "origin"
)

// Validate implements doc.Validator.
func (w *Where) Validate() error {
	return hooks.OneOf("place", string(*w), string(InWork), string(AtHead), string(OnOrigin))
}

// Loaded is about the hooks of an event, or an MCP server, that the agent loads.
type Loaded struct {
	Event  string `doc:"event"`
	Server string `doc:"server"`
	Scope  string `doc:"scope"`
	// Command counts only the hooks that have just this command, prompt or URL.
	Command string `doc:"command"`
	// Timeout counts only the hooks that set one in this range, in seconds.
	Timeout *Count `doc:"timeout"`
	Count   *Count `doc:"count"` // the default is at least one
}

// Text is what should be true of some text.
type Text struct {
	Has     []string `doc:"has"`
	Lacks   []string `doc:"lacks"`
	Matches Pattern  `doc:"matches"`
	Means   string   `doc:"means"` // what Matches asks for, in words that follow "it should"
	Equals  *string  `doc:"equals"`
}

// ShorthandKey lets text that must occur be written by itself.
func (*Text) ShorthandKey() string { return "has" }

// Count is a number, or a range.
type Count struct {
	Is  *int `doc:"is"`
	Min *int `doc:"min"`
	Max *int `doc:"max"`
}

// ShorthandKey lets an exact count be written as a number.
func (*Count) ShorthandKey() string { return "is" }

// Holds tests a number.
func (c Count) Holds(n int) bool {
	return (c.Is == nil || n == *c.Is) && (c.Min == nil || n >= *c.Min) && (c.Max == nil || n <= *c.Max)
}

func (c Count) String() string {
	switch {
	case c.Is != nil:
		return fmt.Sprint(*c.Is)
	case c.Min != nil && c.Max != nil:
		return fmt.Sprintf("%d to %d", *c.Min, *c.Max)
	case c.Min != nil:
		return fmt.Sprint("at least ", *c.Min)
	case c.Max != nil:
		return fmt.Sprint("at most ", *c.Max)
	}
	return "any number"
}

// Pattern is a regular expression, in Go's syntax, in which ^ and $ match at each line.
type Pattern string

// Validate implements doc.Validator.
func (p *Pattern) Validate() error {
	_, err := regexp.Compile(string(*p))
	return err
}

// In reports whether the pattern occurs in text. An empty one does.
func (p Pattern) In(text string) bool {
	matched, _ := regexp.MatchString("(?m)"+string(p), text)
	return matched
}
