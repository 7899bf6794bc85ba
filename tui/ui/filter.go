package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"hooklab/tui/view"
)

// Filter is the words that narrow a list as they are typed. A screen that embeds one is a TextInput.
type Filter struct {
	Query string
	// Changed is called when the query has changed.
	Changed func()
	typing  bool
}

// Typing implements TextInput.
func (f *Filter) Typing() bool { return f.typing }

// Type implements TextInput.
func (f *Filter) Type(key tea.KeyMsg) {
	if key.Type == tea.KeyRunes || key.Type == tea.KeySpace {
		f.set(f.Query + string(key.Runes))
	}
}

func (f *Filter) set(query string) {
	f.Query = query
	f.Changed()
}

// Clear shows the whole list again.
func (f *Filter) Clear() {
	f.typing = false
	f.set("")
}

// FilterKeys are a screen's keys: those given and the filter's own, or, while it is being typed, only those for that.
func (f *Filter) FilterKeys(help string, list *List, count int, keys ...Key) []Key {
	if !f.typing {
		return slices.Concat(list.Keys(count), keys, []Key{
			Bind("/", "filter", help, func() { f.typing = true }),
			Bind("esc", "show all", "Show the whole list again", f.Clear).If(f.Query != ""),
		})
	}
	return []Key{
		Bind("down", "move", "", func() { list.Move(list.Cursor+1, count) }).As("↑↓"),
		Bind("up", "", "", func() { list.Move(list.Cursor-1, count) }),
		Bind("enter", "done", "", func() { f.typing = false }),
		Bind("esc", "show all", "", f.Clear),
		Bind("ctrl+u", "", "", func() { f.set("") }),
		Bind("backspace", "", "", func() {
			letters := []rune(f.Query)
			f.set(string(letters[:max(len(letters)-1, 0)]))
		}),
	}
}

// FilterNote is the query, for the border of the list's panel.
func (f *Filter) FilterNote() string {
	const widest = 20
	switch {
	case f.typing:
		return view.Selected.Render("/" + view.Line(f.Query, widest) + "▏")
	case f.Query != "":
		return view.Accent.Render("/" + view.Line(f.Query, widest))
	}
	return ""
}
