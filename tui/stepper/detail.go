package stepper

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"hooklab/sessions"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

type tab struct {
	name string
	text func(*sessions.Trace, *sessions.Frame, int) string // nil for the overview
}

func ofFrame(text func(*sessions.Frame, int) string) func(*sessions.Trace, *sessions.Frame, int) string {
	return func(_ *sessions.Trace, f *sessions.Frame, width int) string { return text(f, width) }
}

var tabs = []tab{
	{name: "why"}, {"stdin", ofFrame(view.Stdin)}, {"output", ofFrame(view.Output)},
	{"model", ofFrame(view.Heard)}, {"script", ofFrame(view.Scripts)}, {"diff", view.Diff},
}

// Detail shows one frame of a trace, a tab at a time.
type Detail struct {
	ui.Pane
	// Preface, if set, leads the first tab.
	Preface ui.Text
	tab     int
}

func (d *Detail) choose(tab int) {
	d.tab = (tab + len(tabs)) % len(tabs)
	d.Reset()
}

// Reset starts the tab afresh. A payload starts at its call, since what comes before is the same every time.
func (d *Detail) Reset() {
	if d.Pane.Reset(); tabs[d.tab].name == "stdin" {
		d.Seek(`"tool_input"`, `"hook_event_name"`)
	}
}

// Keys choose the tab, by number or with next, and scroll it.
func (d *Detail) Keys(next string) []ui.Key {
	var keys []ui.Key
	for i := range tabs {
		keys = append(keys, ui.Bind(fmt.Sprint(i+1), "", "", func() { d.choose(i) }))
	}
	keys[0].Label, keys[0].Shown = "view", "1-6"
	keys[0].Help = "See why each hook did what it did, its stdin, its output, what the model was told, the script, or the diff"
	return slices.Concat(keys, []ui.Key{
		ui.Bind(next+" ]", "", "The next of those views", func() { d.choose(d.tab + 1) }), ui.Bind("[", "", "", func() { d.choose(d.tab - 1) }),
	}, d.Pane.Keys("J", "K"))
}

// View draws a styled title and the tabs on a rule, and the frame below. With no frame it draws otherwise.
func (d *Detail) View(r ui.Rect, title string, trace *sessions.Trace, f *sessions.Frame, otherwise ui.Text) string {
	bar, rest := r.Rows(1)
	return d.bar(bar, title) + "\n" + d.Pane.View(rest, func(width int) string {
		if f == nil {
			return otherwise(width)
		}
		if d.tab == 0 {
			return d.overview(rest, trace, f)
		}
		return tabs[d.tab].text(trace, f, width)
	})
}

// overview is the first tab. A wide terminal has room beside it for what changed, or else for the scripts.
func (d *Detail) overview(r ui.Rect, trace *sessions.Trace, f *sessions.Frame) string {
	const wide = 130
	why := func(width int) string {
		if d.Preface == nil {
			return view.Why(trace, f, width)
		}
		return view.Blocks(d.Preface(width), view.Why(trace, f, width))
	}
	if r.Width < wide {
		return why(r.Width)
	}
	left, right := r.Columns(r.Width - 80)
	beside := view.Scripts(f, right.Width)
	if len(f.Changes) > 0 || f.Kind == sessions.EndFrame {
		beside = view.Diff(trace, f, right.Width)
	}
	text := why(left.Width)
	left.Height = max(r.Height, lipgloss.Height(text), lipgloss.Height(beside))
	return left.Beside(text, beside)
}

func (d *Detail) bar(r ui.Rect, title string) string {
	const numbered = 70 // the width from which there is room for the tabs' numbers
	var names []string
	var ends []int
	for i, t := range tabs {
		name := t.name
		if r.Width >= numbered {
			name = fmt.Sprint(i+1, " ", name)
		}
		if i == d.tab {
			names = append(names, view.Heading.Render("["+name+"]"))
		} else {
			names = append(names, view.Muted.Render(" "+name+" "))
		}
		ends = append(ends, lipgloss.Width(strings.Join(names, "")))
	}
	start := r.Width - ends[len(ends)-1]
	r.OnMouse(func(x, _ int) {
		if i := slices.IndexFunc(ends, func(end int) bool { return x-start < end }); x >= start && i >= 0 {
			d.choose(i)
		}
	}, nil)
	if title = view.Clip(title, start-2); title != "" {
		title += " "
	}
	return title + ui.Rule(start-lipgloss.Width(title)-1) + " " + strings.Join(names, "")
}
