package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hooklab/playground/doctor"
	"hooklab/sessions/hooks"
)

const severityWidth = 11

// Finding shows one fault: where it is, what will happen, the fix and the lab that teaches it.
func Finding(f doctor.Finding, width int) string {
	label := map[doctor.Severity]string{
		doctor.Error: Bad.Render("✗ error"), doctor.Warning: Warn.Render("! warning"), doctor.Note: Muted.Render("· note"),
	}[f.Severity]
	fix := f.Fix
	if f.Fixable {
		fix += " (hooklab doctor --fix does this.)"
	}
	width -= severityWidth
	place := Paint(Bold, Wrap(fmt.Sprintf("%s:%d", f.File, f.Line), width))
	var others []string
	for _, at := range f.Places[min(1, len(f.Places)):] {
		others = append(others, fmt.Sprintf("%s:%d", at.File, at.Line))
	}
	sent := ""
	if e := f.Evidence; e != nil {
		sent = Hang(Muted.Render("Sent "), fmt.Sprintf("%s %s → exit %d", e.Event, e.About, e.Exit), width)
	}
	also := ""
	if others != nil {
		also = Hang(Muted.Render("Also "), someOf(others), width)
	}
	return Pad(label, severityWidth) + strings.TrimLeft(Indent(Lines(
		place+"  "+Muted.Render(f.Rule+" · "+string(f.Basis)),
		Wrap(f.Message, width),
		sent,
		Hang(Accent.Render("Fix  "), fix, width),
		Hang(Muted.Render("Lab  "), "hooklab start "+f.Lab, width),
		also,
	), severityWidth), " ")
}

// Findings shows every fault, and counts them.
func Findings(findings []doctor.Finding, width int) string {
	return Blocks(findingList(findings, width), Mark(!doctor.Fails(findings))+" "+tally(findings)+".")
}

func findingList(findings []doctor.Finding, width int) string {
	var blocks []string
	for _, f := range doctor.Group(findings) {
		blocks = append(blocks, Finding(f, width))
	}
	return Blocks(blocks...)
}

func tally(findings []doctor.Finding) string {
	var counts []string
	for _, severity := range []doctor.Severity{doctor.Error, doctor.Warning, doctor.Note} {
		if n := len(slices.DeleteFunc(slices.Clone(findings), func(f doctor.Finding) bool { return f.Severity != severity })); n > 0 {
			counts = append(counts, Plural(n, string(severity)))
		}
	}
	return cmp.Or(strings.Join(counts, ", "), "No faults found")
}

// Loaded lists the hooks of a configuration by event, its MCP servers, and then what did not load.
func Loaded(p hooks.Profile, config hooks.Config, width int) string {
	waiting := 0
	for _, hook := range config.Hooks {
		waiting += hooks.Count(hook.Unapproved != "")
	}
	count := Plural(len(config.Hooks)-waiting, "hook") + " loaded"
	if waiting > 0 {
		count += fmt.Sprintf(", %d waiting for approval", waiting)
	}
	return configuration(Heading.Render(p.Name)+"  "+Muted.Render(count), p, config, width)
}

func configuration(title string, p hooks.Profile, config hooks.Config, width int) string {
	var lines []string
	events := p.EventNames()
	for _, hook := range config.Hooks {
		if !slices.Contains(events, hook.Event) { // one that only plugins have
			events = append(events, hook.Event)
		}
	}
	for _, event := range events {
		heading := Bold.Render(event)
		for _, hook := range config.Hooks {
			if hook.Event == event {
				lines, heading = append(lines, heading, Indent(loadedHook(hook, width-2), 2)), ""
			}
		}
	}
	var servers []string
	for _, server := range config.Servers {
		place := fmt.Sprintf("%s:%d · %s", server.File, server.Line, server.Scope)
		servers = append(servers, Bold.Render(Line("MCP server "+server.Name, width)), Indent(Paint(Muted, Wrap(place, width-4)), 4))
	}
	return Blocks(Lines(title, Lines(lines...)), Lines(servers...), Dropped(config.Dropped, width))
}

func loadedHook(hook hooks.Hook, width int) string {
	facts := []string{fmt.Sprintf("%s:%d", hook.File, hook.Line), hook.Scope}
	if hook.Unapproved != "" {
		facts = append(facts, "waiting for approval")
	}
	if hook.Skill != "" {
		facts = append(facts, "once the skill "+hook.Skill+" is used")
	}
	if hook.Subagent != "" {
		facts = append(facts, "inside the subagent "+hook.Subagent)
	}
	if hook.Matcher != "" {
		facts = append(facts, "matcher "+hook.Matcher)
	}
	if hook.Type != hooks.CommandType {
		facts = append(facts, "type "+hook.Type)
	}
	if hook.Export != "" {
		facts = append(facts, "export "+hook.Export)
	}
	if hook.Function != "" && hook.Function != hook.Event {
		facts = append(facts, "as "+hook.Function)
	}
	if hook.Timeout > 0 {
		facts = append(facts, fmt.Sprintf("timeout %g s", hook.Timeout))
	}
	if hook.Async {
		facts = append(facts, "async")
	}
	return Lines(Wrap(hook.Text(), width), Indent(Paint(Muted, Wrap(strings.Join(facts, " · "), width-2)), 2))
}
