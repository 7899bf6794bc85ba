package doc_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hooklab/sessions/doc"
	st "hooklab/sessions/sessiontest"

	"golang.org/x/text/encoding/unicode"
)

func parse(t *testing.T, text string) *doc.Node {
	t.Helper()
	n, err := doc.Parse([]byte(text))
	st.Must(t, err)
	return n
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
			return encoded
		}
	}
	for _, text := range []string{
		"a: café\nb:\n  - 1\n  - |\n    x\n",
		"%YAML 1.2\n---\n# why\na: 'café' # so\nb: [1, \"x\\n\"]\n...\n",
		"{a: café, b: [1, \"x\\n\"]}",
		"// why\n{\"a\": \"caf\\u00e9\", /* so */\n\t\"b\": [1, \"x\\n\",],\n} // end",
		"b: &list [1, \"x\\n\"]\n<<: [{a: café}, {a: no, b: no}]\n",
	} {
		for name, save := range map[string]func(string) string{
			"plain":     func(s string) string { return s },
			"CRLF":      strings.NewReplacer("\n", "\r\n").Replace,
			"CR":        strings.NewReplacer("\n", "\r").Replace,
			"BOM":       func(s string) string { return "\uFEFF" + s },
			"UTF-16 LE": utf16(unicode.LittleEndian),
			"UTF-16 BE": utf16(unicode.BigEndian),
		} {
			st.Equal(t, name+" "+text, parse(t, save(text)).JSON(), `{"a":"café","b":[1,"x\n"]}`)
		}
	}
}

func TestScalarsKeepTheirSpelling(t *testing.T) {
	t.Parallel()
	st.Equal(t, "values", parse(t, "- 0755\n- 1.10\n- no\n- 2026-01-02\n- ~\n- true\n- .inf").JSON(), `["0755",1.10,"no","2026-01-02",null,true,".inf"]`)
}

func TestLines(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"# one\na:\n\n  - x\n", "\uFEFF/* one */\r\n{\"a\":\r\n[\r\n\"x\"]}"} {
		root := parse(t, text)
		st.Equal(t, "key and item", [2]int{root.Members[0].Line, root.Get("a").Items[0].Line}, [2]int{2, 4})
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"":                              "line 1: it is empty",
		"# nothing\n":                   "line 1: it is empty",
		"a:\n\tb: 1":                    "line 2: it is not valid YAML: the line is indented with a tab",
		"a: 1\na: 2":                    "line 2: it is not valid YAML",
		"a: 1\n---\nb: 2":               "line 3: a second YAML document",
		"a:\n  - *.go":                  "line 2: *.go names no anchor",
		"```yaml\na: 1\n```":            "line 1: it is not valid YAML: the line is a Markdown fence",
		"a:\u00a0b\nc: 1":               "no-break space",
		"a: !x y":                       "line 1: YAML tags",
		"a: 1\n<<: text":                "line 2: << takes an object",
		"a: 1\n? b\n: 2":                "line 2: a key should be plain text",
		"a: 1\nb: caf\xe9":              "line 2: it is not saved as UTF-8",
		"\n\n\n{\"a\": 1\n\"b\": 2}":    "line 5: it is not valid JSON",
		"{\"a\": [\n":                   "line 1: it is not valid JSON",
		"{\"a\": 1,\n\"b\": “curly”}\n": "line 2: it is not valid JSON",
	} {
		_, err := doc.Parse([]byte(text))
		st.Contains(t, text, fmt.Sprint(err), want)
	}
}

func TestDialects(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"\uFEFF{}":         "line 1: it starts with a byte order mark",
		"{\n// why\n}":     "line 2: it has a comment",
		"{\n\"a\": [1,]}":  "line 2: it has a trailing comma",
		"{\"a\": 1\n,\n}":  "line 2: it has a trailing comma",
		"[1] /* the end*/": "line 1: it has a comment",
	} {
		_, err := doc.ParseJSON([]byte(text), doc.Strict)
		st.Contains(t, text, fmt.Sprint(err), want)
		_, err = doc.ParseJSON([]byte(text), doc.Lenient)
		st.Must(t, err)
	}
}

func TestLimits(t *testing.T) {
	t.Parallel()
	bomb := "a0: &a0 [x, x]\n"
	for i := range 60 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	var stairs, wide strings.Builder
	for i := range 2001 {
		fmt.Fprintf(&wide, "k%d:\n- a: b\n", i)
	}
	for i := range 1000 {
		stairs.WriteString(strings.Repeat(" ", i) + "a:\n")
	}
	for name, c := range map[string][2]string{
		"size":                {strings.Repeat(" ", doc.MaxSize+1), "4 MiB"},
		"brackets":            {strings.Repeat("[", 100_000), "levels deep"},
		"brackets by comment": {strings.Repeat(`[/*]"*/`, 100_000), "levels deep"},
		"YAML brackets":       {"a: " + strings.Repeat("[", 10_000), "levels deep"},
		"dashes":              {strings.Repeat("- ", 10_000), "levels deep"},
		"indentation":         {stairs.String(), "levels deep"},
		"keys":                {wide.String(), "2000 keys"},
		"alias bomb":          {bomb, "expands to"},
		"long text by alias":  {"a: &a " + strings.Repeat("x", 100_000) + "\nb: [" + strings.Repeat("*a,", 1000) + "]", "expands to"},
	} {
		_, err := doc.Parse([]byte(c[0]))
		st.Contains(t, name, fmt.Sprint(err), c[1])
	}
	st.Equal(t, "brackets in a comment", parse(t, "// "+strings.Repeat("[", 500)+"\n[]").JSON(), "[]")
}

func TestUnreadableFilesAreNamed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	big := filepath.Join(dir, "big.yaml")
	st.Must(t, os.WriteFile(big, make([]byte, doc.MaxSize+1), 0o644))
	for path, want := range map[string]string{big: "4 MiB", dir: "is a directory", dir + "/missing": "no such file"} {
		message := fmt.Sprint(doc.DecodeFile(path, new(struct{})))
		st.Contains(t, "cause", message, want)
		st.Contains(t, "file", message, path)
	}
}

func TestTabsInYAML(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"a: x\ty \t\t z\nb: 1":                    `{"a":"x\ty \t\t z","b":1}`,
		"a: \"\tx:\ty,\t# z\t\"\nb: 'x\t y'":      `{"a":"\tx:\ty,\t# z\t","b":"x\t y"}`,
		"a:\tx\t# why\nb:\t[1,\tp\tq\t]\t\n":      `{"a":"x","b":[1,"p\tq"]}`,
		"a: |\n  all:\tx\t\n  \tmake     it\n":    `{"a":"all:\tx\t\n\tmake     it\n"}`,
		"a: >\n  x\ty\n  z\nk\tk:\n  -\tone\ttwo": `{"a":"x\ty z\n","k\tk":["one\ttwo"]}`,
	} {
		if n, err := doc.Parse([]byte(text)); err != nil || n.JSON() != want {
			t.Errorf("%q gave %s, %v", text, n.JSON(), err)
		}
	}
}
