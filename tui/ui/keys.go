package ui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"hooklab/tui/view"
)

// Key is the one definition of a key: the footer, the help and the action all come from it.
type Key struct {
	Names []string // as Bubble Tea spells them; the first is shown
	Label string   // a word or two for the footer; "" keeps it out
	Help  string   // "" keeps it out of the help
	Do    func()
	Shown string // how it is shown, if not by its first name
}

// Bind defines a key. Names are separated by spaces.
func Bind(names, label, help string, do func()) Key {
	return Key{Names: strings.Fields(names), Label: label, Help: help, Do: do}
}

// If is the key when it works, and nothing when it does not.
func (k Key) If(works bool) Key {
	if !works {
		return Key{}
	}
	return k
}

// As sets how the key is shown.
func (k Key) As(shown string) Key {
	k.Shown = shown
	return k
}

func (k Key) shown() string {
	if k.Shown != "" {
		return k.Shown
	}
	return k.Names[0]
}

func (w *Window) input() (TextInput, bool) {
	input, ok := w.top().(TextInput)
	return input, ok && input.Typing()
}

// keys are the present screen's, and then those that work everywhere.
func (w *Window) keys() []Key {
	_, typing := w.input()
	_, inDialog := w.top().(*dialog)
	quit := func() { w.queued = append(w.queued, tea.Quit) }
	return slices.Concat(w.top().Keys(), []Key{
		Bind("esc", "back", "Go back, and cancel what this screen is doing", w.Pop).If(len(w.stack) > 1 && !typing && !inDialog),
		Bind("q", "quit", "Quit. Everything is saved", quit).If(!typing && !inDialog),
		Bind("?", "help", "", w.help).If(!typing && !inDialog),
		Bind("ctrl+c", "", "", quit),
	})
}

func (w *Window) press(msg tea.KeyMsg) {
	// Keys that are typed quickly arrive as one message.
	if msg.Type == tea.KeyRunes && len(msg.Runes) > 1 && !msg.Paste {
		for _, r := range msg.Runes {
			w.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
		}
		return
	}
	if len(w.stack) == 0 {
		return
	}
	w.message = ""
	name := msg.String()
	if name == " " {
		name = "space"
	}
	for _, key := range w.keys() {
		if slices.Contains(key.Names, name) {
			key.Do()
			return
		}
	}
	if input, typing := w.input(); typing {
		input.Type(msg)
	}
}

// footer shows as many keys as fit, and always the last, which leads to the rest.
func (w *Window) footer(width int) string {
	const gap = "  "
	var parts, taken []string
	for _, key := range w.keys() {
		if key.Label != "" && !slices.Contains(taken, key.Names[0]) {
			parts = append(parts, view.Bold.Render(key.shown())+" "+view.Muted.Render(key.Label))
		}
		taken = append(taken, key.Names...)
	}
	for len(parts) > 1 && lipgloss.Width(strings.Join(parts, gap)) > width {
		parts = slices.Delete(parts, len(parts)-2, len(parts)-1)
	}
	return strings.Join(parts, gap)
}

func (w *Window) help() {
	keys := w.keys()
	w.Push(&dialog{title: "Keys", keys: []Key{Bind("esc ? enter q", "close", "", w.Pop)}, body: func(width int) string {
		var lines []string
		for _, key := range keys {
			if key.Help != "" {
				lines = append(lines, view.Hang(view.Bold.Render(view.Pad(key.shown(), 9)), key.Help, width))
			}
		}
		return view.Blocks(view.Lines(lines...), view.Paint(view.Muted, view.Wrap("The mouse scrolls and selects. Hold shift to copy text.", width)))
	}})
}
