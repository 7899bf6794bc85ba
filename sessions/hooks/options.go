package hooks

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"hooklab/sessions/doc"
)

// Options are a script's settings for the agent. Each agent reads those it has.
type Options struct {
	AllowedTools    []string          `doc:"allowed_tools"` // nil means the agent's usual ones
	Model           string            `doc:"model"`
	Env             map[string]string `doc:"env"`
	Autonomy        Autonomy          `doc:"autonomy"`
	Approve         bool              `doc:"approve"` // the user says yes when asked
	Cwd             Folder            `doc:"cwd"`
	Subfolder       Folder            `doc:"subfolder"` // of Cwd: where the work is; see For
	Mode            Mode              `doc:"mode"`
	Enforce         bool              `doc:"enforce"`          // the organisation enforces its hooks
	Untrusted       bool              `doc:"untrusted"`        // the user has not trusted the workspace
	UnapprovedHooks bool              `doc:"unapproved_hooks"` // the user has reviewed no hook, in an agent that asks for that
	Answers         []ScriptedAnswer  `doc:"answers"`

	PermissionMode PermissionMode `doc:"permission_mode"` // empty means the agent's usual one
	PluginDirs     []string       `doc:"plugin_dirs"`     // relative to the project
}

// For decides what Subfolder means to an agent. One that works where it was started is started
// there. Any other starts as usual, and reads Subfolder as the folder that its shell has moved to.
func (o Options) For(p Profile) Options {
	if p.StaysPut && o.Subfolder != "" {
		o.Cwd, o.Subfolder = Folder(filepath.Join(string(o.Cwd), string(o.Subfolder))), ""
	}
	return o
}

// ScriptedAnswer stands in for a hook that cannot be run offline.
type ScriptedAnswer struct {
	Event  string    `doc:"event"`
	Match  string    `doc:"match"` // part of the hook's prompt or URL
	Output *doc.Node `doc:"output"`
}

// Text is the answer as a hook would print it.
func (a ScriptedAnswer) Text() string {
	if a.Output.Is(doc.String) {
		return a.Output.Text
	}
	return a.Output.JSON()
}

// AnswerFor finds the first of the script's answers that fits a hook's event, and its prompt or URL.
func (o Options) AnswerFor(event, text string) (ScriptedAnswer, bool) {
	return find(o.Answers, func(a ScriptedAnswer) bool {
		return (a.Event == "" || a.Event == event) && strings.Contains(text, a.Match)
	})
}

// Mode is how the agent was started.
type Mode string

// The modes. The default is Headless.
const (
	Headless    Mode = "headless"
	OneShot     Mode = "one-shot"
	Interactive Mode = "interactive"
)

// Validate implements doc.Validator.
func (m *Mode) Validate() error {
	return OneOf("mode", string(*m), string(Headless), string(OneShot), string(Interactive))
}

// PermissionMode is how an agent treats calls that nobody has approved, in the agent's own word.
type PermissionMode string

// Validate implements doc.Validator. It takes every agent's words, since a script plays on any agent.
func (m *PermissionMode) Validate() error {
	return OneOf("permission mode", string(*m),
		"default", "manual", "acceptEdits", "plan", "dontAsk", "bypassPermissions", "auto_edit", "yolo")
}

// Autonomy is how much an agent may do without asking.
type Autonomy string

// Validate implements doc.Validator.
func (a *Autonomy) Validate() error {
	return OneOf("autonomy", string(*a), "off", "low", "medium", "high")
}

// Folder is a folder in the project.
type Folder string

// Validate implements doc.Validator.
func (f *Folder) Validate() error {
	return need(*f == "" || filepath.IsLocal(string(*f)), "the folder should be a relative path inside the project")
}

// OneOf is an error unless value is among the known ones.
func OneOf(what, value string, known ...string) error {
	if slices.Contains(known, value) {
		return nil
	}
	return fmt.Errorf("there is no %s %q: %s", what, value, doc.Suggest(value, known))
}
