// Package script reads shell, Python and JavaScript without running them, and
// describes each in the same terms: what it reads, prints, starts and exits with.
package script

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Language is what a script is written in. The empty one cannot be read.
type Language string

// The languages.
const (
	Shell      Language = "shell"
	Python     Language = "Python"
	JavaScript Language = "JavaScript"
)

// Hole stands in a text for a part that is known only at run time.
const Hole = "\uFFFC"

// Unknown is the status of an exit that is known only at run time.
const Unknown = -1

const (
	maxSize  = 128 << 10 // anything longer is a bundle, and slow to read
	maxDepth = 3         // of code handed to an interpreter as text, which can hold itself
)

// Span is a range of bytes in a script.
type Span struct{ Start, End int }

// Patch replaces a span.
type Patch struct {
	Span
	Text string
}

// Script is what can be told about a program from its text.
type Script struct {
	Language Language
	Text     string

	Stdin       []Input
	Arguments   []Use // named by position, from 1
	Variables   []Use
	Assigns     []string
	Words       []Use // its literal strings
	Identifiers []Use // of Python and JavaScript

	Prints []Print
	Exits  []Exit

	Launches []Launch
	Imports  []string // local modules, as paths from the script's folder with no ending
	// Delegates is set if it starts programs other than text tools, or uses the network.
	Delegates bool

	// These are for the shell alone.
	Unquoted []Use // paths that a space would split
	Bashism  *Use  // the first thing that a plain POSIX shell, such as dash, cannot run
	Broken   *Use  // a syntax error
}

// Use is a named thing at a place.
type Use struct {
	Span
	Name     string
	Optional bool // the script copes without it
}

// Input is a use of stdin.
type Input struct {
	Span
	Block *Block
	Whole bool // it is sure to read to the end
}

// Print is something written to stdout or stderr.
type Print struct {
	Span
	Block  *Block
	Text   string
	Stderr bool
	// Literal is where the text is spelt out, which may be in an earlier assignment.
	Literal Span
	// ToStderr sends it to stderr, where that is a simple change.
	ToStderr *Patch
}

// Exit ends the script. Its span is that of the status, and is empty if the status is not spelt out.
type Exit struct {
	Span
	Block  *Block
	Status int
}

// Read describes a script. The setting matters only to the shell.
func Read(language Language, text string, setting Setting) *Script {
	if len(text) > maxSize || setting.depth > maxDepth {
		language = ""
	}
	s := &Script{Language: language, Text: text}
	switch language {
	case Shell:
		readShell(s, setting)
	case Python, JavaScript:
		readCode(s)
	}
	return s
}

// Said lists what is printed on the way to an exit, in its own block.
func (s *Script) Said(exit Exit) (said []Print) {
	for _, p := range s.Prints {
		if !p.precedes(exit) {
			continue
		}
		if next, _ := s.ExitAfter(p); next == exit {
			said = append(said, p)
		}
	}
	return said
}

func (p Print) precedes(exit Exit) bool {
	return (exit.Block == p.Block || p.Block.Loop && exit.Block == p.Block.Parent) && exit.Start >= p.Start
}

// ExitAfter finds the exit that follows a print in its own block, or straight after its loop.
func (s *Script) ExitAfter(p Print) (Exit, bool) {
	for _, exit := range s.Exits {
		if p.precedes(exit) {
			return exit, true
		}
	}
	return Exit{}, false
}

// Names reports whether the script has a name anywhere outside its comments and paths.
func (s *Script) Names(name string) bool {
	return slices.ContainsFunc(slices.Concat(s.Words, s.Variables, s.Identifiers), func(u Use) bool {
		return strings.Contains(u.Name, name) && !filepath.IsAbs(u.Name)
	})
}

// Line is the whole line that holds an offset.
func (s *Script) Line(offset int) string {
	line, _, _ := strings.Cut(s.Text[lineStart(s.Text, offset):], "\n")
	return line
}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

var interpreters = map[Language]*regexp.Regexp{
	Shell:      regexp.MustCompile(`^(ba|da)?sh$`),
	Python:     regexp.MustCompile(`^(python[\d.]*|py|uv)$`),
	JavaScript: regexp.MustCompile(`^(node|nodejs|bun|deno|tsx|ts-node|[cm]?[jt]s)$`),
}

// LanguageOf is the language that an interpreter runs, or that a file's ending stands for.
func LanguageOf(name string) Language {
	for language, names := range interpreters {
		if names.MatchString(strings.TrimPrefix(filepath.Base(name), ".")) {
			return language
		}
	}
	return ""
}

// Shebang is the interpreter on a text's #! line, looking through env.
func Shebang(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	line, found := strings.CutPrefix(line, "#!")
	for _, word := range strings.Fields(line) {
		if found && filepath.Base(word) != "env" && !strings.HasPrefix(word, "-") && !strings.Contains(word, "=") {
			return word
		}
	}
	return ""
}
