package tuitest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/charmbracelet/x/ansi"

	"hooklab/sessions/sessiontest"
)

// UpdateVariable is the environment variable that has Golden write the screens, and not compare them.
const UpdateVariable = "HOOKLAB_UPDATE_SCREENS"

// varying is what differs from one run to the next, and what stands for it. Whatever fills the rest of the
// line, spaces or a border, makes up the width.
var varying = []struct {
	pattern *regexp.Regexp
	with    string
}{
	{regexp.MustCompile(`\d+ ms ─`), "0 ms ─"},
	{regexp.MustCompile(`\d+ ms ━`), "0 ms ━"},
	{regexp.MustCompile(`(\w+_id|transcript_path)": [^│┃\n]*`), `$1": … `},
	{regexp.MustCompile(`commit [0-9a-f]{7} `), "commit 0000000 "},
	{regexp.MustCompile(`\d+ ms +`), "0 ms "},
}

// transcript matches the random name of a transcript, even where it is folded over lines.
var (
	transcript = regexp.MustCompile(`(?s)--/[0-9a-f]{8}.*?\.jsonl`)
	hexDigit   = regexp.MustCompile(`[0-9a-f]`)
)

func steady(screen string) string {
	screen = transcript.ReplaceAllStringFunc(screen, func(name string) string { return hexDigit.ReplaceAllString(name, "0") })
	for _, v := range varying {
		screen = v.pattern.ReplaceAllStringFunc(screen, func(found string) string {
			with := []rune(v.pattern.ReplaceAllString(found, v.with))
			return string(with) + strings.Repeat(string(with[len(with)-1]), max(ansi.StringWidth(found)-len(with), 0))
		})
	}
	return screen
}

// Golden compares the screen, at a small size and a large one, with testdata/screens/NAME.txt.
func (d *Driver) Golden(name string) *Driver {
	d.t.Helper()
	got := ""
	for _, size := range [][2]int{{140, 40}, {80, 24}} {
		got = fmt.Sprintf("%d×%d\n%s\n\n", size[0], size[1], steady(d.Resize(size[0], size[1]).Screen())) + got
	}
	path := filepath.Join("testdata", "screens", name+".txt")
	if os.Getenv(UpdateVariable) != "" {
		sessiontest.Must(d.t, os.WriteFile(path, []byte(got), 0o644))
	}
	want, err := os.ReadFile(path)
	sessiontest.Must(d.t, err)
	if got != string(want) {
		d.t.Errorf("the screen has changed; if that is meant, run the test with %s=1\n%s",
			UpdateVariable, udiff.Unified(path, "now", string(want), got))
	}
	return d
}
