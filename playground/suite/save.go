package suite

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"hooklab/labs"
	"hooklab/labs/store"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/doc"
)

const newFile = "# Run these with: hooklab test\ntests:\n"

var errNoFolder = errors.New("a built-in configuration has no folder to keep tests in; make a copy of it first")

// SaveNew adds those of some tests that the project's test file does not try yet. It returns the file and how many it added.
func SaveNew(p playground.Project, tests []*doc.Node) (path string, added int, err error) {
	if p.Site.Project == "" {
		return "", 0, errNoFolder
	}
	path, _ = Find(p.Site.Project)
	data, _ := doc.ReadFile(path) // Append reports a file that cannot be read
	root, _ := doc.Parse(data)
	tried := func(test *doc.Node) string {
		return test.Without("about").Without("expect").Without("known_failure").JSON()
	}
	known := map[string]bool{}
	for _, test := range root.Get("tests").Elements() {
		known[tried(test)] = true
	}
	if tests = slices.DeleteFunc(slices.Clone(tests), func(test *doc.Node) bool { return known[tried(test)] }); len(tests) > 0 {
		_, err = Append(path, tests...)
	}
	return path, len(tests), err
}

// Save adds a fired shot, and what came of it, to the project's test file. It returns the file and the new test's line.
func Save(p playground.Project, shot sessions.Shot, c playground.Conditions, trace *sessions.Trace) (path string, line int, err error) {
	if p.Site.Project == "" {
		return "", 0, errNoFolder
	}
	test, err := Observed(p, shot, c, trace)
	if err != nil {
		return "", 0, err
	}
	path, _ = Find(p.Site.Project)
	line, err = Append(path, test)
	return path, line, err
}

// Append adds tests to a file, and keeps its comments, layout, line ends and encoding. If it fails, the file is untouched.
// It returns the last one's line.
func Append(path string, tests ...*doc.Node) (line int, err error) {
	data, err := doc.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, fmt.Errorf("cannot read %s: %w", path, err)
	}
	before, err := doc.Parse(data)
	if err != nil && !onlyComments.MatchString(doc.Text(data)) {
		return 0, doc.InFile(path, err)
	}
	text := insert(doc.Text(data), before, tests)
	after, err := doc.Parse([]byte(text))
	want := doc.Array(append(slices.Clone(before.Get("tests").Elements()), tests...)...)
	if err != nil || after.Get("tests").JSON() != want.JSON() {
		return 0, fmt.Errorf(`cannot add to %s as it is laid out; write its "tests" as a list with a dash before each`, path)
	}
	if err := doc.Bind(after, &labs.TestFile{}); err != nil {
		return 0, doc.InFile(path, err)
	}
	if err := store.WriteFile(path, encodeLike(data, text)); err != nil {
		return 0, fmt.Errorf("cannot write %s: %w", path, err)
	}
	return after.Get("tests").Elements()[len(want.Items)-1].Line, nil
}

var (
	onlyComments = regexp.MustCompile(`^(\s*(#.*)?\n?)*$`)
	firstDash    = regexp.MustCompile(`(?m)^( *)(- +)\S`)
	emptyList    = regexp.MustCompile(`(?m)^(tests:)[ \t]*\[[ \t]*\]`)
)

func insert(text string, root *doc.Node, tests []*doc.Node) string {
	var added strings.Builder
	if list := root.Get("tests"); list.Is(doc.List) && list.End > 0 { // JSON
		at, comma := list.Start+1, ""
		if n := len(list.Items); n > 0 {
			at, comma = list.Items[n-1].End, ","
		}
		for _, test := range tests {
			added.WriteString(comma + "\n    " + test.JSON())
			comma = ","
		}
		return text[:at] + added.String() + text[at:]
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	if root.Get("tests") == nil {
		text += newFile
	}
	dash, gap := "  - ", ""
	if found := firstDash.FindStringSubmatch(text); found != nil {
		if dash = found[1] + found[2]; strings.Contains(text, "\n\n"+dash) {
			text, gap = strings.TrimRight(text, "\n")+"\n", "\n"
		}
	}
	for _, test := range tests {
		added.WriteString(gap + test.YAMLItem(dash))
	}
	return emptyList.ReplaceAllString(text, "$1") + added.String()
}

// encodeLike saves text as the old content was saved.
func encodeLike(old []byte, text string) []byte {
	encoding := unicode.UTF8
	switch {
	case bytes.HasPrefix(old, []byte{0xEF, 0xBB, 0xBF}):
		encoding = unicode.UTF8BOM
	case bytes.HasPrefix(old, []byte{0xFF, 0xFE}):
		encoding = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(old, []byte{0xFE, 0xFF}):
		encoding = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	if decoded, _ := encoding.NewDecoder().Bytes(old); bytes.Contains(decoded, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	data, _ := encoding.NewEncoder().Bytes([]byte(text)) // every character has a form in these
	return data
}
