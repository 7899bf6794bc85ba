package playground

import (
	"slices"

	"hooklab/sessions"
	"hooklab/sessions/hooks"
)

// Samples are events worth firing at any project: the given ones, everyday calls, and each other event.
// It also returns where the first of the given ones is.
func Samples(agent hooks.Agent, given ...sessions.Shot) (samples []sessions.Shot, first int) {
	profile := agent.Profile()
	before, after := string(hooks.BeforeTool), string(hooks.AfterTool)
	all := slices.Concat(given, []sessions.Shot{
		{Event: before, Action: hooks.Action{Shell: "git push origin main"}},
		{Event: before, Action: hooks.Action{Shell: "git status"}},
		{Event: before, Action: hooks.Action{Read: ".env"}},
		{Event: before, Action: hooks.Action{Write: &hooks.Write{Path: ".env", Content: "DEBUG=1\n"}}},
		{Event: after, Action: hooks.Action{Write: &hooks.Write{Path: "notes.txt", Content: "A sample.\n"}}},
	})
	for _, event := range profile.Events {
		if event != profile.EventAt(hooks.BeforeTool) && event != profile.EventAt(hooks.AfterTool) {
			all = append(all, sessions.Shot{Event: event.Name})
		}
	}
	for _, shot := range all {
		spec, err := sessions.FindEvent(profile, shot.Event)
		shot.Event = spec.Name
		if err == nil && !slices.ContainsFunc(samples, func(s sessions.Shot) bool { return alike(s, shot) }) {
			samples = append(samples, shot)
		}
	}
	// Those of one event stand together, where its first stood. Those that are only an event's name come last.
	order := slices.Clone(samples)
	place := func(shot sessions.Shot) int {
		if shot.Action.Forms() == 0 && shot.With == nil {
			return len(order)
		}
		return slices.IndexFunc(order, func(s sessions.Shot) bool { return s.Event == shot.Event })
	}
	slices.SortStableFunc(samples, func(a, b sessions.Shot) int { return place(a) - place(b) })
	return samples, slices.IndexFunc(samples, func(s sessions.Shot) bool { return alike(s, order[0]) })
}

func alike(a, b sessions.Shot) bool {
	return a.Event == b.Event && a.Stdin == b.Stdin && a.With.JSON() == b.With.JSON() &&
		a.Action.Kind() == b.Action.Kind() && a.Action.Shell == b.Action.Shell && a.Action.Path() == b.Action.Path() && a.Action.Input == b.Action.Input
}

// ShotsOf are a script's calls that change something, as events: each before its tool, and the edits after it too.
func ShotsOf(steps []sessions.Step) (shots []sessions.Shot) {
	for _, step := range steps {
		if step.Action.Forms() > 0 && step.Read == "" {
			shots = append(shots, sessions.Shot{Event: string(hooks.BeforeTool), Action: step.Action})
		}
		if step.IfTold != nil {
			shots = append(shots, sessions.Shot{Event: string(hooks.AfterTool), Action: step.Action})
		}
		shots = slices.Concat(shots, ShotsOf(step.Inner()), ShotsOf(step.IfBlocked))
	}
	return shots
}
