// Package sessions plays a script through an agent and yields a trace. Only the
// model is scripted: hooks, commands, files, git and MCP servers are real.
package sessions

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
)

// The limits of a script.
const (
	MaxSteps   = 10000
	MaxNesting = 32
)

// Script is what the model does in one session.
type Script struct {
	Title  string `doc:"title"`
	Prompt string `doc:"prompt"`
	Steps  []Step `doc:"steps"`
	hooks.Options
}

// Step is one move of the model's or the user's. One of its forms is set.
type Step struct {
	hooks.Action
	Think    *string   `doc:"think"`
	Say      *string   `doc:"say"`
	Prompt   *string   `doc:"prompt"`
	Subagent *Subagent `doc:"subagent"`
	Compact  string    `doc:"compact"`  // the trigger: auto or manual
	Parallel []Step    `doc:"parallel"` // tool calls that the model makes in one turn

	IfBlocked []Step `doc:"if_blocked"`
	IfTold    []Step `doc:"if_told"`
}

// Subagent is a task that the model hands on, and what the subagent does before it says its result.
type Subagent struct {
	hooks.Subagent
	Steps []Step `doc:"steps"`
}

// Validate implements doc.Validator.
func (s *Subagent) Validate() error {
	for step := range All(s.Steps) {
		if step.Prompt != nil || step.Compact != "" {
			return errors.New(`a subagent has no "prompt" or "compact"; move that step out of the subagent's`)
		}
	}
	return nil
}

// Inner are the steps that are part of this one: a subagent's, or parallel calls.
func (s Step) Inner() []Step {
	if s.Subagent != nil {
		return s.Subagent.Steps
	}
	return s.Parallel
}

// All yields every step as a script is read from the top: those in branches, subagents and parallel calls too.
func All(steps []Step) iter.Seq[Step] {
	return func(yield func(Step) bool) { visit(steps, yield) }
}

func visit(steps []Step, yield func(Step) bool) bool {
	for _, s := range steps {
		if !yield(s) || !visit(s.Inner(), yield) || !visit(s.IfBlocked, yield) || !visit(s.IfTold, yield) {
			return false
		}
	}
	return true
}

// Forms counts the forms that are set, which should be one.
func (s Step) Forms() int {
	words := hooks.Count(s.Think != nil, s.Say != nil, s.Prompt != nil)
	return s.Action.Forms() + words + hooks.Count(s.Subagent != nil, s.Compact != "", len(s.Parallel) > 0)
}

// Validate implements doc.Validator.
func (s *Step) Validate() error {
	const forms = "shell, read, write, edit, delete, patch, mcp, tool, think, say, prompt, subagent, parallel or compact"
	switch {
	case s.Forms() == 0:
		return errors.New("this step does nothing; give it one of " + forms)
	case s.Forms() > 1:
		return errors.New("this step does several things; start each with its own dash")
	case s.Input != nil && (s.Tool == "" || !s.Input.Is(doc.Map)):
		return errors.New(`"input" should be an object, beside "tool"`)
	case slices.ContainsFunc(s.Parallel, func(call Step) bool { return call.Action.Forms() == 0 }):
		return errors.New(`"parallel" lists tool calls only; move the other steps out of it`)
	case s.Patch != "":
		_, err := tools.PatchActions(s.Patch)
		return err
	case s.Compact != "":
		return hooks.OneOf("trigger", s.Compact, "auto", "manual")
	}
	return nil
}

// Validate implements doc.Validator.
func (s *Script) Validate() error {
	switch _, depth := measure(s.Steps); {
	case s.Steps == nil:
		return errors.New(`a script needs a list of "steps"`)
	case depth > MaxNesting:
		return fmt.Errorf("its branches nest %d levels deep, and the limit is %d; flatten them", depth, MaxNesting)
	}
	return nil
}

// CheckSize implements doc.Limited.
func (*Script) CheckSize(n *doc.Node) error {
	if count := countSteps(n.Get("steps")); count > MaxSteps {
		return fmt.Errorf("it has %d steps, and the limit is %d; split it", count, MaxSteps)
	}
	return nil
}

// countSteps counts the steps in a list, or the one that stands for a list, with all that they hold.
func countSteps(steps *doc.Node) (count int) {
	if steps.Is(doc.Map) {
		inner := countSteps(steps.Get("parallel")) + countSteps(steps.Get("subagent").Get("steps"))
		return 1 + inner + countSteps(steps.Get("if_blocked")) + countSteps(steps.Get("if_told"))
	}
	for _, step := range steps.Elements() {
		count += max(countSteps(step), 1)
	}
	return count
}

func measure(steps []Step) (count, depth int) {
	for _, step := range steps {
		blocked, blockedDepth := measure(step.IfBlocked)
		told, toldDepth := measure(step.IfTold)
		inner, innerDepth := measure(step.Inner())
		count, depth = count+1+inner+blocked+told, max(depth, 1+innerDepth, 1+blockedDepth, 1+toldDepth)
	}
	return count, depth
}

// Rewrite returns the script with all the text of its steps passed through change.
func (s Script) Rewrite(change func(string) string) Script {
	s.Prompt, s.Steps = change(s.Prompt), rewrite(s.Steps, change)
	env := map[string]string{}
	for name, value := range s.Env {
		env[name] = change(value)
	}
	s.Env, s.PluginDirs = env, slices.Clone(s.PluginDirs)
	for i, dir := range s.PluginDirs {
		s.PluginDirs[i] = change(dir)
	}
	return s
}

func rewrite(steps []Step, change func(string) string) []Step {
	var changed []Step
	for _, step := range steps {
		step.Action = step.Rewrite(change)
		for _, text := range []**string{&step.Think, &step.Say, &step.Prompt} {
			if *text != nil {
				*text = new(change(**text))
			}
		}
		if task := step.Subagent; task != nil {
			words := hooks.Subagent{Type: task.Type, Task: change(task.Task), Result: change(task.Result)}
			step.Subagent = &Subagent{words, rewrite(task.Steps, change)}
		}
		step.Parallel = rewrite(step.Parallel, change)
		step.IfBlocked, step.IfTold = rewrite(step.IfBlocked, change), rewrite(step.IfTold, change)
		changed = append(changed, step)
	}
	return changed
}
