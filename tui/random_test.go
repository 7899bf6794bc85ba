package tui_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"hooklab/sessions/sessiontest"
	"hooklab/tui/tuitest"
)

// The driver fails a test whose screen is the wrong size, so this needs only to reach many states.
func TestAnyKeyAtAnySizeLeavesAWholeScreen(t *testing.T) {
	sessiontest.Long(t)
	t.Parallel()
	keys := strings.Fields("down down down up right left tab enter esc n n N . 1 2 3 4 5 6 J K g G h / ? l f s E i")
	openers := map[string][]string{
		"lab": {"tab"}, "session": {"down", "s"}, "playground": {"f", "enter"}, "compare": {"esc", "p"}, "home": {"esc", "esc"},
	}
	for name, opener := range openers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d, _ := openVault(t)
			d.Press(opener...)
			random := rand.New(rand.NewPCG(1, uint64(len(name))))
			for range 50 {
				width, height := 40+random.IntN(130), 12+random.IntN(40)
				d.Resize(width, height)
				button := []tea.MouseButton{tea.MouseButtonWheelDown, tea.MouseButtonWheelUp}[random.IntN(2)]
				d.Send(tea.MouseMsg{X: random.IntN(width), Y: random.IntN(height), Button: button})
				// Leaving the first screen would start other labs, which is slow and adds nothing.
				if key := keys[random.IntN(len(keys))]; key != "enter" || !d.Shows("labs passed") {
					d.Send(tuitest.Key(key)).Screen()
				}
				if lines := strings.Count(d.AwaitIdle().Screen(), "\n") + 1; lines != height {
					t.Fatalf("the screen has %d lines at %d×%d:\n%s", lines, width, height, d.Screen())
				}
			}
		})
	}
}
