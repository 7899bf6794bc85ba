package doc_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"hooklab/sessions/doc"
	st "hooklab/sessions/sessiontest"
)

const hooksInTOML = `# hooks
features.hooks = true

[[hooks.Stop]]
matcher = 'a\b'

[[hooks.Stop.hooks]]
timeout = 0x1_0
command = """
echo hi"""

[[hooks.Stop]]
hooks = [
  {command = "one"},
  {command = "two", timeout = +1_0.5},
]

[hooks.state."a.b"]
since = 2020-01-02
`

func TestTOMLKeepsOrderAndLines(t *testing.T) {
	t.Parallel()
	for _, text := range []string{hooksInTOML, "\uFEFF" + hooksInTOML, strings.ReplaceAll(hooksInTOML, "\n", "\r\n")} {
		root, err := doc.ParseTOML([]byte(text))
		st.Must(t, err)
		st.Equal(t, "tree", root.JSON(), `{"features":{"hooks":true},"hooks":{"Stop":[`+
			`{"matcher":"a\\b","hooks":[{"timeout":16,"command":"echo hi"}]},`+
			`{"hooks":[{"command":"one"},{"command":"two","timeout":10.5}]}],"state":{"a.b":{"since":"2020-01-02"}}}}`)
		groups := root.Get("hooks", "Stop").Items
		first := groups[0].Get("hooks").Items[0]
		st.Equal(t, "lines", fmt.Sprint(first.Line, first.Get("command").Line, groups[1].Line, groups[1].Get("hooks").Items[1].Line), "7 9 12 15")
	}
}

func TestBadTOMLNamesItsLine(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"a = 1\nb = \n":     "line 2: it is not valid TOML",
		"[a]\nb = 1\n[a]\n": "line 3: it is not valid TOML",
		"\na = " + strings.Repeat("[", 300) + strings.Repeat("]", 300): "line 2: it is nested",
	} {
		_, err := doc.ParseTOML([]byte(text))
		st.Contains(t, "error", fmt.Sprint(err), want)
	}
}

func FuzzTOML(f *testing.F) {
	f.Add(hooksInTOML)
	f.Add("a = [inf, -nan, 1e+3, -0.0, [], {}]")
	f.Fuzz(func(t *testing.T, text string) {
		if root, err := doc.ParseTOML([]byte(text)); err == nil && !json.Valid([]byte(root.JSON())) {
			t.Errorf("%q became %s", text, root.JSON())
		}
	})
}
