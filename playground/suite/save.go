package suite

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"hooklab/labs/store"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/doc"
)

const newFile = "# Run these with: hooklab test\ntests:\n"

// Save adds a fired shot, and what came of it, to the project's test file. It returns the file and the new test's line.
func Save(p playground.Project, shot sessions.Shot, c playground.Conditions, trace *sessions.Trace) (path string, line int, err error) {
	if p.Site.Project == "" {
		return "", 0, errors.New("a built-in configuration has no folder to keep tests in; make a copy of it first")
	}
	test, err := Observed(p, shot, c, trace)
	if err != nil {
		return "", 0, err
	}
	path, _ = Find(p.Site.Project)
	line, err = Append(path, test)
	return path, line, err
}

// Append adds a test to a file, and keeps its comments, layout, line ends and encoding. If it fails, the file is untouched.
func Append(path string, test *doc.Node) (line int, err error) {
	data, err := doc.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, fmt.Errorf("cannot read %s: %w", path, err)
	}
	before, err := doc.Parse(data)
	if err != nil && !onlyComments.MatchString(doc.Text(data)) {
		return 0, doc.InFile(path, err)
	}
	text := insert(doc.Text(data), before, test)
	after, err := doc.Parse([]byte(text))
	want := doc.Array(append(slices.Clone(before.Get("tests").Elements()), test)...)
	if err != nil || after.Get("tests").JSON() != want.JSON() {
		return 0, fmt.Errorf(`cannot add to %s as it is laid out; write its "tests" as a list with a dash before each`, path)
	}
	if err := doc.Bind(after, &File{}); err != nil {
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
	plain        = regexp.MustCompile(`^[\pL./_][\pL\pN ./_=+…-]*$`)
)

func insert(text string, root, test *doc.Node) string {
	if list := root.Get("tests"); list.Is(doc.List) && list.End > 0 { // JSON
		at, comma := list.Start+1, ""
		if n := len(list.Items); n > 0 {
			at, comma = list.Items[n-1].End, ","
		}
		return text[:at] + comma + "\n    " + test.JSON() + text[at:]
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	if root.Get("tests") == nil {
		text += newFile
	}
	dash := "  - "
	if found := firstDash.FindStringSubmatch(text); found != nil {
		dash = found[1] + found[2]
		if strings.Contains(text, "\n\n"+dash) && !strings.HasSuffix(text, "\n\n") {
			text += "\n"
		}
	}
	return emptyList.ReplaceAllString(text, "$1") + dash + strings.TrimLeft(block(test, strings.Repeat(" ", len(dash))), " ")
}

// block writes an object with a line for each key.
func block(n *doc.Node, indent string) string {
	var out strings.Builder
	for _, m := range n.Fields() {
		out.WriteString(indent + inline(doc.Value(m.Key)) + ":")
		if len(m.Value.Fields()) > 0 {
			out.WriteString("\n" + block(m.Value, indent+"  "))
		} else {
			out.WriteString(" " + inline(m.Value) + "\n")
		}
	}
	return out.String()
}

// inline leaves out the quotes only where YAML would read the same text without them.
func inline(n *doc.Node) string {
	if !n.Is(doc.String) {
		return n.JSON()
	}
	if read, err := doc.Parse([]byte("k: " + n.Text)); plain.MatchString(n.Text) && err == nil && read.Get("k").JSON() == n.JSON() {
		return n.Text
	}
	return strconv.Quote(n.Text)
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
