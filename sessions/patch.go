package sessions

import (
	"slices"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

// Split is an action as an agent would take it. One with no patch tool makes a patch's changes one by one.
func Split(profile hooks.Profile, action hooks.Action) []hooks.Action {
	if action.Patch != "" && !profile.Has(hooks.PatchTool) {
		if parts, err := tools.PatchActions(action.Patch); err == nil {
			return parts
		}
	}
	return []hooks.Action{action}
}

// splitPatches applies Split to some steps. The parts of a patch are the calls of one turn.
func splitPatches(profile hooks.Profile, steps []Step) []Step {
	steps = slices.Clone(steps)
	for i := range steps {
		step := &steps[i]
		step.IfBlocked, step.IfTold = splitPatches(profile, step.IfBlocked), splitPatches(profile, step.IfTold)
		if task := step.Subagent; task != nil {
			step.Subagent = &Subagent{task.Subagent, splitPatches(profile, task.Steps)}
		}
		var calls []Step
		for _, call := range splitPatches(profile, step.Parallel) {
			if last := len(call.Parallel) - 1; last >= 0 { // a turn holds no turn, so the last part takes the branches
				call.Parallel[last].IfBlocked, call.Parallel[last].IfTold = call.IfBlocked, call.IfTold
				calls = append(calls, call.Parallel...)
			} else {
				calls = append(calls, call)
			}
		}
		parts := Split(profile, step.Action)
		if step.Action, step.Parallel = parts[0], calls; len(parts) > 1 {
			step.Action = hooks.Action{}
			for _, part := range parts {
				step.Parallel = append(step.Parallel, Step{Action: part})
			}
		}
	}
	return steps
}

// callFor is the agent's call for an action, as the files are now. An agent that edits by patch needs whole lines.
func (r *Request) callFor(action hooks.Action) hooks.Call {
	action = action.In(r.Site.Project)
	if edit := action.Edit; edit != nil && !r.Agent.Profile().Has(hooks.EditTool) {
		text, _ := r.Site.Files.Read(workspace.Abs(r.Host().WorkDir(), edit.Path))
		if before, after, _ := strings.Cut(text, edit.Old); strings.Count(text, edit.Old) == 1 {
			before, after = before[strings.LastIndex(before, "\n")+1:], restOfLine(edit, after)
			action.Edit = &hooks.Edit{Path: edit.Path, Old: before + edit.Old + after, New: before + edit.New + after}
		}
	}
	return r.Agent.Call(action)
}

// restOfLine is as much of the text after an edit as ends its last line.
func restOfLine(edit *hooks.Edit, after string) string {
	if strings.HasSuffix(edit.Old, "\n") && strings.HasSuffix(edit.New, "\n") {
		return ""
	}
	return strings.SplitAfterN(after, "\n", 2)[0]
}
