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

	minor, needed bool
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

// Minor makes the key one of the first to leave a footer that is too short.
func (k Key) Minor() Key {
	k.minor = true
	return k
}

// Needed makes the key one of the last to leave a footer that is too short.
func (k Key) Needed() Key {
	k.minor, k.needed = false, true
	return k
}

func (k Key) shown() string {
	if k.Shown != "" {
		return k.Shown
	}
	return k.Names[0]
}

func (w *Window) input() (TextInput, bool) {
	if len(w.stack) == 0 {
		return nil, false
	}
	input, ok := w.top().(TextInput)
	return input, ok && input.Typing()
}

// keys are the present screen's, and then those that work everywhere.
func (w *Window) keys() []Key {
	_, typing := w.input()
	inDialog := isDialog(w.top())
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
			if _, typing := w.input(); !typing {
				w.draw() // the next key acts on what this one shows
			}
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

// footer shows as many keys as fit, and always the way back and the last, which leads to the rest.
func (w *Window) footer(width int) string {
	const gap, essentialKeys = "  ", 9
	var shown []Key
	var taken []string
	for _, key := range w.keys() {
		if key.Label != "" && !slices.Contains(taken, key.Names[0]) {
			shown = append(shown, key)
		}
		taken = append(taken, key.Names...)
	}
	needed := -len(gap)
	for _, key := range shown {
		needed += lipgloss.Width(key.shown() + " " + key.Label + gap)
	}
	for len(shown) > 1 && needed > width {
		drop := len(shown) - 2
		for drop > 0 && (shown[drop].Names[0] == "esc" || shown[drop].needed) {
			drop--
		}
		// A minor key gives way only once the rarer keys, which come late, have gone.
		if minor := slices.IndexFunc(shown, func(k Key) bool { return k.minor }); minor >= 0 && len(shown) <= essentialKeys {
			drop = minor
		}
		needed -= lipgloss.Width(shown[drop].shown() + " " + shown[drop].Label + gap)
		shown = slices.Delete(shown, drop, drop+1)
	}
	var parts []string
	for _, key := range shown {
		parts = append(parts, view.Heading.Render(key.shown())+" "+view.Muted.Render(key.Label))
	}
	return strings.Join(parts, gap)
}

func (w *Window) help() {
	keys := w.keys()
	w.Push(&dialog{title: "Keys", keys: []Key{Bind("esc ? enter q", "close", "", w.Pop)}, body: func(width int) string {
		var lines, taken []string
		for _, key := range keys {
			if key.Help != "" && !slices.Contains(taken, key.Names[0]) {
				lines = append(lines, view.Hang(view.Heading.Render(view.Pad(key.shown(), 8)), key.Help, width))
			}
			taken = append(taken, key.Names...)
		}
		return view.Blocks(view.Lines(lines...), Note("The mouse scrolls and selects. Hold shift to copy text.")(width))
	}})
}
