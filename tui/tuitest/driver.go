// Package tuitest drives the app as a user does: it presses keys and reads the screen.
package tuitest

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"hooklab/labs"
	"hooklab/sessions/sessiontest"
	"hooklab/tui"
	"hooklab/tui/ui"
)

// timeLimit ends a test that would otherwise wait for ever.
const timeLimit = 3 * time.Minute

// Main is the TestMain of a package that uses a Driver. It makes the editor and
// the shell read their commands from WillType.
func Main(m *testing.M) {
	for name, value := range map[string]string{"VISUAL": "sh -es", "SHELL": "/bin/sh"} {
		_ = os.Setenv(name, value)
	}
	os.Exit(m.Run())
}

// Driver is a running app.
type Driver struct {
	Options tui.Options
	Window  *ui.Window
	Quit    bool
	// Jobs counts all that may still send the app a message, the jobs that only wait included.
	Jobs int

	t             testing.TB
	messages      chan tea.Msg
	typed         string
	width, height int
}

// Start opens the app at 80×24. What the options leave out is a new home and the built-in labs.
func Start(t testing.TB, o tui.Options) *Driver {
	t.Helper()
	if o.Home.Dir == "" {
		o.Home.Dir = t.TempDir()
	}
	if o.Library == nil {
		o.Library = labs.Builtin()
	}
	app, err := tui.New(t.Context(), o)
	sessiontest.Must(t, err)
	t.Cleanup(app.Shutdown)
	d := &Driver{Options: o, Window: app, t: t, messages: make(chan tea.Msg, 64)}
	app.Exec = d.exec
	d.run(app.Init())
	return d.Resize(80, 24)
}

func (d *Driver) exec(cmd *exec.Cmd, then tea.ExecCallback) tea.Cmd {
	cmd.Stdin = strings.NewReader(d.typed)
	return func() tea.Msg {
		if output, err := cmd.CombinedOutput(); err != nil {
			d.t.Errorf("%s: %v\n%s", d.typed, err, output)
		}
		return then(nil)
	}
}

// WillType gives the commands for the next shell, or for the next editor, in which $1 is the file.
func (d *Driver) WillType(commands string) *Driver {
	d.typed = commands
	return d
}

func (d *Driver) run(cmd tea.Cmd) {
	if cmd != nil {
		d.Jobs++
		go func() { d.messages <- cmd() }()
	}
}

// Send delivers a message, and does not wait for the work that it starts.
func (d *Driver) Send(msg tea.Msg) *Driver {
	switch msg := msg.(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			d.run(cmd)
		}
	case tea.QuitMsg:
		d.Quit = true
	default:
		_, cmd := d.Window.Update(msg)
		d.run(cmd)
	}
	return d
}

// Until delivers messages until a condition holds.
func (d *Driver) Until(what string, holds func() bool) *Driver {
	d.t.Helper()
	expired := time.After(timeLimit)
	for !holds() {
		select {
		case msg := <-d.messages:
			d.Jobs--
			d.Send(msg)
		case <-expired:
			d.t.Fatalf("still waiting for %s:\n%s", what, d.Screen())
		}
	}
	return d
}

// AwaitIdle waits until no work is under way.
func (d *Driver) AwaitIdle() *Driver {
	d.t.Helper()
	return d.Until("the app to be idle", func() bool { return !d.Window.Busy() })
}

// Await waits for some text that no key causes, such as a verdict after a save.
func (d *Driver) Await(text string) *Driver {
	d.t.Helper()
	return d.Until(text, func() bool { return !d.Window.Busy() && d.Shows(text) })
}

// Resize changes the terminal's size.
func (d *Driver) Resize(width, height int) *Driver {
	d.t.Helper()
	d.width, d.height = width, height
	return d.Send(tea.WindowSizeMsg{Width: width, Height: height}).AwaitIdle()
}

var namedKeys = map[string]tea.KeyType{
	"enter": tea.KeyEnter, "esc": tea.KeyEsc, "tab": tea.KeyTab, "shift+tab": tea.KeyShiftTab, "space": tea.KeySpace,
	"up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft, "right": tea.KeyRight, "backspace": tea.KeyBackspace, "ctrl+u": tea.KeyCtrlU,
}

// Key is the message for a named key, or for typing some text.
func Key(name string) tea.KeyMsg {
	if named, ok := namedKeys[name]; ok {
		return tea.KeyMsg{Type: named}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// Press presses keys, and after each waits until the app is idle.
func (d *Driver) Press(keys ...string) *Driver {
	d.t.Helper()
	for _, key := range keys {
		d.Send(Key(key)).AwaitIdle().Screen()
	}
	return d
}

// Mouse uses a button on the first place where some text is.
func (d *Driver) Mouse(button tea.MouseButton, text string) *Driver {
	d.t.Helper()
	for y, line := range strings.Split(d.Screen(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return d.Send(tea.MouseMsg{X: ansi.StringWidth(before), Y: y, Button: button, Action: tea.MouseActionPress}).AwaitIdle()
		}
	}
	d.t.Fatalf("%q is not on the screen:\n%s", text, d.Screen())
	return d
}

// Select moves down a list until the chosen line holds some text.
func (d *Driver) Select(text string) *Driver {
	d.t.Helper()
	d.Press("g")
	for before := ""; ; d.Press("down") {
		screen := d.Screen()
		_, chosen, _ := strings.Cut(screen, "▸")
		if strings.Contains(sides.Split(chosen, 2)[0], text) {
			return d
		} else if screen == before {
			d.t.Fatalf("no line of the list has %q:\n%s", text, screen)
		}
		before = screen
	}
}

// OpenLab finds a lab on the first screen by its id, and opens it.
func (d *Driver) OpenLab(id string) *Driver {
	d.t.Helper()
	return d.Press("/", "ctrl+u", id, "enter", "enter")
}

// Screen is what the terminal shows. It fails the test if that does not fit, or holds anything but text and colour.
func (d *Driver) Screen() string {
	d.t.Helper()
	styled := d.Window.View()
	screen := colour.ReplaceAllString(styled, "")
	lines := strings.Split(screen, "\n")
	for i, line := range lines {
		if ansi.StringWidth(line) > d.width || i >= d.height || strings.ContainsFunc(line, unicode.IsControl) {
			d.t.Fatalf("line %d would garble a terminal of %d×%d: %q\n%s", i+1, d.width, d.height, line, ansi.Strip(screen))
		}
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}

var colour = regexp.MustCompile(`\x1b\[[0-9;]*m`)

var sides = regexp.MustCompile(`[│┃]`)

// Shows looks for words in the whole screen and in each column of panels, however they are spaced or folded.
func (d *Driver) Shows(text string) bool {
	screen := d.Screen()
	columns := map[int]string{-1: screen} // by the cell at which they start
	for line := range strings.Lines(screen) {
		start := 0
		for _, part := range sides.Split(line, -1) {
			columns[start] += part + " "
			start += ansi.StringWidth(part) + 1
		}
	}
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for _, column := range columns {
		if strings.Contains(words(column), words(text)) {
			return true
		}
	}
	return false
}

// Expect fails the test unless the screen shows each text.
func (d *Driver) Expect(texts ...string) *Driver {
	d.t.Helper()
	for _, text := range texts {
		if !d.Shows(text) {
			d.t.Fatalf("the screen does not show %q:\n%s", text, d.Screen())
		}
	}
	return d
}

// ExpectNo fails the test if the screen shows the text.
func (d *Driver) ExpectNo(text string) *Driver {
	d.t.Helper()
	if d.Shows(text) {
		d.t.Fatalf("the screen should not show %q:\n%s", text, d.Screen())
	}
	return d
}
