package view

import (
	"fmt"
	"slices"
	"strings"

	"hooklab/playground/doctor"
	"hooklab/playground/findings"
	"hooklab/playground/inventory"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const (
	// maxInFull is how many hooks below the top are listed one by one. Beyond it, each group gets a line.
	maxInFull = 30
	// maxNamed is how many files are named for one reason.
	maxNamed = 8
)

// Inventory lists the hooks of a repository by where they come from.
func Inventory(inv *inventory.Inventory, width int) string {
	var blocks []string
	var below []inventory.Group
	count := 0
	for _, g := range inv.Groups {
		if !g.IsTop() {
			below, count = append(below, g), count+len(g.Config.Hooks)
		}
	}
	for _, g := range inv.Groups {
		empty := len(g.Config.Hooks)+len(g.Config.Dropped)+len(g.Config.Servers) == 0
		if g.IsTop() && (!empty || below == nil) {
			blocks = append(blocks, Loaded(g.Agent.Profile(), g.Config, width))
		} else if !g.IsTop() && count <= maxInFull {
			title := Heading.Render(Line(groupName(g), width)) + "\n" + Paint(Muted, Wrap(groupFacts(g), width))
			blocks = append(blocks, configuration(title, g.Agent.Profile(), g.Config, width))
		}
	}
	if count > maxInFull {
		blocks = append(blocks, groupTables(below, width))
	}
	total := ""
	if below != nil {
		total = Plural(inv.Examined, "hook") + " in all."
	}
	return Blocks(Blocks(blocks...), notExamined(inv.NotExamined, width), total)
}

func groupName(g inventory.Group) string {
	return strings.TrimSpace(strings.ToUpper(g.Kind[:1]) + g.Kind[1:] + " " + g.Name)
}

func groupFacts(g inventory.Group) string {
	path := g.Path
	if path == g.Name || path == "." {
		path = ""
	}
	return Dots(g.Agent.Profile().Name, path, Plural(len(g.Config.Hooks), "hook"))
}

// groupTables has a table for each agent and kind of group, with a line for each group.
func groupTables(groups []inventory.Group, width int) string {
	titleOf := func(g inventory.Group) string { return g.Agent.Profile().Name + " " + g.Kind + "s" }
	var blocks []string
	for _, alike := range groupBy(groups, titleOf) {
		var rows []string
		var dropped []hooks.Dropped
		column, count := 0, 0
		for _, g := range alike {
			column = min(max(column, len(g.Path)), width/2)
		}
		for _, g := range alike {
			if dropped, count = append(dropped, g.Config.Dropped...), count+len(g.Config.Hooks); len(g.Config.Hooks) > 0 {
				row := fmt.Sprintf("  %s %3d  %s", Pad(Line(g.Path, column), column), len(g.Config.Hooks), Muted.Render(eventsOf(g)))
				rows = append(rows, Clip(row, width))
			}
		}
		title := Heading.Render(titleOf(alike[0])) + "  " + Muted.Render(fmt.Sprintf("%s in %d", Plural(count, "hook"), len(rows)))
		blocks = append(blocks, Lines(title, Lines(rows...)), Dropped(dropped, width))
	}
	const more = "To list the hooks of one, give hooklab hooks its folder: a plugin's as --plugin, a project's as --dir."
	return Blocks(Blocks(blocks...), Paint(Muted, Wrap(more, width)))
}

func eventsOf(g inventory.Group) string {
	return strings.Join(slices.DeleteFunc(g.Agent.Profile().EventNames(), func(event string) bool {
		return !slices.ContainsFunc(g.Config.Hooks, func(h hooks.Hook) bool { return h.Event == event })
	}), ", ")
}

// groupBy gathers the items that have the same key, in the order of the first of each.
func groupBy[T any](items []T, key func(T) string) (groups [][]T) {
	places := map[string]int{}
	for _, item := range items {
		i, seen := places[key(item)]
		if !seen {
			i, places[key(item)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// someOf lists the first few names, one a line, and counts the rest.
func someOf(names []string) string {
	if more := len(names) - maxNamed; more > 1 {
		names = append(names[:maxNamed:maxNamed], fmt.Sprintf("and %d more, which --json lists", more))
	}
	return strings.Join(names, "\n")
}

func notExamined(all []hooks.Unexamined, width int) string {
	var blocks []string
	for _, alike := range groupBy(all, func(u hooks.Unexamined) string { return u.Reason }) {
		var files []string
		for _, unread := range alike {
			files = append(files, workspace.Shorten(unread.File))
		}
		blocks = append(blocks, Indent(Wrap(someOf(files), width-2), 2), Indent(Paint(Muted, Wrap(alike[0].Reason, width-4)), 4))
	}
	if blocks == nil {
		return ""
	}
	return Lines(Warn.Render("Not examined"), Lines(blocks...))
}

// Diagnosis shows the doctor's findings on a repository, how much it looked at, and how much it was told to leave out.
func Diagnosis(found []doctor.Finding, c inventory.Coverage, aside findings.SetAside, passed bool, width int) string {
	counts := tally(found)
	var left []string
	if aside.Ignored > 0 {
		left = append(left, fmt.Sprintf("%d ignored", aside.Ignored))
	}
	if aside.InBaseline > 0 {
		left = append(left, fmt.Sprintf("%d in the baseline", aside.InBaseline))
	}
	if left != nil {
		counts += ", besides " + strings.Join(left, " and ")
	}
	verdict := Mark(passed) + " " + counts + ". " + Plural(c.Examined, "hook") + " examined"
	if files := groupBy(c.NotExamined, func(u hooks.Unexamined) string { return u.File }); files != nil {
		verdict += ", " + Plural(len(files), "file") + " not"
	}
	if c.Examined+len(found)+len(left) == 0 {
		verdict = Warn.Render("!") + " No hooks were examined"
	}
	return Blocks(findingList(found, width), notExamined(c.NotExamined, width), verdict+".")
}
