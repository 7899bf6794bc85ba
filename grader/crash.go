package grader

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hooklab/sessions/hooks"
)

// Crash is an error that a hook ran into, as opposed to an answer that it chose to give.
type Crash struct {
	Sentence string `json:"sentence"`
	Error    string `json:"error"`            // in the interpreter's own words
	File     string `json:"file,omitempty"`   // relative to the project, if it lies there
	Line     int    `json:"line,omitempty"`   // zero if the error names none
	Source   string `json:"source,omitempty"` // the text of that line

	accident string // the agent's account of an exit 2 that was not meant
}

// How interpreters report an error.
var (
	pythonFrame = regexp.MustCompile(`(?m)^\s+File "([^"]+)", line (\d+)`)
	pythonError = regexp.MustCompile(`(?m)^[A-Za-z_][\w.]*(?:: .*)?$`)
	nodeFrame   = regexp.MustCompile(`(?m)^(?:\s+at (?:async )?(?:[^(\n]* \()?)?((?:file://)?/.*?|\[eval\]):(\d+)(?::\d+\)?(?: \{)?)?$`)
	nodeError   = regexp.MustCompile(`(?m)^\w*Error(?: \[\w+\])?(?:: .*)?$`)
	nodeStack   = regexp.MustCompile(`(?m)^\s+at .*:\d+:\d+\)?(?: \{)?$`)
	nodeThrown  = regexp.MustCompile(`(?m)^(.+)\n\(Use .node --trace-uncaught`) // a value that is no Error has no stack
	// dash writes "FILE: 3: MESSAGE", and bash "FILE: line 3: MESSAGE".
	shellError = regexp.MustCompile(`(?m)^([^:\n]+): (?:-c: )?(?:line )?(\d+): (.+)$`)
	shellName  = regexp.MustCompile(`^(?:ba|da|z)?sh$`)
	// These are from a shell or an interpreter that never got as far as a script.
	startError = regexp.MustCompile(`(?m)^(?:\S*/)?(?:(?:ba|da|z)?sh|env): (.+)$|^\S*python[\d.]*: (can't open file .+)$`)
	jqError    = regexp.MustCompile(`(?m)^(?:go)?jq: (?:error|parse error|invalid|compile error|function not defined).*$`)
)

// findCrash reads a hook's stderr for an error of the hook's own. A linter's or a test's errors, which the hook
// only passes on, are none. Paths are shown through short.
func (c *checker) findCrash(run *hooks.Run, short func(string) string) *Crash {
	name := hookName(short(run.Name()), run.Script)
	if run.TimedOut || run.Process.Signalled || run.Process.Err != nil {
		trouble := run.Trouble()
		return &Crash{Sentence: fmt.Sprintf("%s gave no answer. %s.", name, trouble), Error: trouble}
	}
	r := stderrReader{run}
	crash := cmp.Or(r.python(), r.node(), r.shell(), r.jq())
	if crash == nil {
		return nil
	}
	crash.Error, crash.accident = clip(short(strings.TrimRight(crash.Error, ": \r")), 300), run.Accident()
	where := ""
	if crash.Line > 0 {
		crash.File = short(crash.File)
		crash.Source = c.sourceLine(run, crash)
		if where = fmt.Sprint(" on line ", crash.Line); filepath.Base(crash.File) != run.Name() {
			where += " of " + crash.File
		}
	}
	switch {
	case crash.Sentence != "":
		if run.Script == "" {
			name = "The hook on " + run.Event // the error names its command
		}
		crash.Sentence = name + " could not start: " + closed(short(crash.Sentence))
	case run.Exit == 0 || run.Effect == hooks.Blocked && crash.accident == "":
		crash.Sentence = fmt.Sprintf("%s hit an error%s and carried on: %s", name, where, closed(crash.Error))
	default:
		crash.Sentence = fmt.Sprintf("%s crashed%s: %s", name, where, closed(crash.Error))
	}
	return crash
}

// stderrReader has a method for each interpreter, which returns nil unless stderr holds an error of its kind.
type stderrReader struct{ *hooks.Run }

// place is a line that a traceback names.
type place struct {
	file string
	line int
}

func (r stderrReader) places(frame *regexp.Regexp) (places []place) {
	for _, found := range frame.FindAllStringSubmatch(r.Stderr, -1) {
		file := found[1]
		if address, err := url.Parse(file); err == nil && address.Scheme == "file" {
			file = address.Path
		}
		line, _ := strconv.Atoi(found[2])
		places = append(places, place{file, line})
	}
	return places
}

// inline reports whether a file name stands for code on a command line or on stdin.
func inline(file string) bool { return file == "<string>" || file == "<stdin>" || file == "[eval]" }

// owns reports whether a file is the hook's script, or lies beside it as its helpers do.
func (r stderrReader) owns(file string) bool {
	if r.Script == "" {
		return false
	}
	folder := filepath.Dir(r.Script)
	if filepath.Base(file) == filepath.Base(r.Script) {
		return true
	}
	// A script at the top of the project has everything beside it, its tests included.
	return folder != "." && strings.Contains("/"+file, strings.TrimPrefix(filepath.Join("/", folder), "/~")+"/")
}

// traceback is the crash at the first of some places that is in the hook's own code, innermost first.
func (r stderrReader) traceback(places []place, message string) *Crash {
	if at := slices.IndexFunc(places, func(p place) bool { return r.owns(p.file) }); at >= 0 {
		return &Crash{Error: message, File: places[at].file, Line: places[at].line}
	} else if slices.ContainsFunc(places, func(p place) bool { return inline(p.file) }) {
		return &Crash{Error: message}
	}
	return nil
}

func (r stderrReader) python() *Crash {
	frames := pythonFrame.FindAllStringIndex(r.Stderr, -1)
	if frames == nil {
		return nil
	}
	_, rest, _ := strings.Cut(r.Stderr[frames[len(frames)-1][1]:], "\n")
	places := r.places(pythonFrame)
	slices.Reverse(places)
	return r.traceback(places, cmp.Or(pythonError.FindString(rest), "an exception"))
}

func (r stderrReader) node() *Crash {
	message := nodeError.FindString(r.Stderr)
	if thrown := nodeThrown.FindStringSubmatch(r.Stderr); thrown != nil {
		message = "it threw " + quote(thrown[1])
	} else if message == "" || !nodeStack.MatchString(r.Stderr) {
		return nil
	}
	crash := r.traceback(r.places(nodeFrame), message)
	if missing := strings.Contains(message, "Cannot find"); crash == nil && missing && r.Effect == hooks.Failed {
		return &Crash{Error: message} // a script or an import that is not there leaves no line of the hook's in the stack
	}
	return crash
}

func (r stderrReader) shell() *Crash {
	for _, found := range shellError.FindAllStringSubmatch(r.Stderr, -1) {
		file, message := found[1], found[3]
		line, _ := strconv.Atoi(found[2])
		switch {
		case shellName.MatchString(filepath.Base(file)):
			return r.start(message)
		case strings.HasPrefix(message, "warning:") || !r.owns(file):
		default:
			// dash names the script that it was given, and then the sourced file that the line is in.
			if sourced, rest, _ := strings.Cut(message, ": "); r.owns(sourced) && strings.Contains(rest, ": ") {
				file, message = sourced, rest
			}
			return &Crash{Error: message, File: file, Line: line}
		}
	}
	if found := startError.FindStringSubmatch(r.Stderr); found != nil && (r.Exit >= 126 || r.Accident() != "") {
		return r.start(found[1] + found[2])
	}
	return nil
}

// start explains an error from the command line that should have started the script.
func (r stderrReader) start(message string) *Crash {
	crash := &Crash{Error: message}
	first, _, _ := strings.Cut(r.ScriptText, "\n")
	aboutScript := r.Script != "" && strings.Contains(message, filepath.Base(r.Script))
	missing, _, _ := strings.Cut(message, ": ")
	switch interpreter := strings.Trim(missing, `'‘’"`); {
	case r.Exit == 126 && aboutScript && strings.Contains(message, "Permission denied"):
		crash.Sentence = "it is not executable"
	case r.Exit >= 126 && strings.HasPrefix(first, "#!") && strings.HasSuffix(first, "\r"):
		crash.Sentence = "its lines end in CRLF, so its #! line names no program"
	case r.Exit >= 126 && strings.HasPrefix(first, "#!") && (aboutScript || strings.Contains(first, interpreter)):
		crash.Sentence = fmt.Sprintf("the program on its first line, %s, was not found", quote(first))
	case r.Exit == 127:
		crash.Sentence = "the shell could not find " + missing
	case r.Script == "" && r.Exit != 0:
		crash.Sentence = message
	}
	return crash
}

func (r stderrReader) jq() *Crash {
	if message := jqError.FindString(r.Stderr); message != "" {
		return &Crash{Error: message}
	}
	return nil
}

// sourceLine is the text of the line that a crash names, or "" if that cannot be read.
func (c *checker) sourceLine(run *hooks.Run, crash *Crash) string {
	text := run.ScriptText
	if filepath.Base(crash.File) != filepath.Base(run.Script) {
		// The name comes from what a hook printed, so only a file of the project is opened.
		if c.scratch == nil || !filepath.IsLocal(crash.File) {
			return ""
		}
		text, _ = c.readWork(crash.File)
	}
	if lines := strings.Split(text, "\n"); crash.Line <= len(lines) {
		return clip(strings.TrimSpace(lines[crash.Line-1]), 200)
	}
	return ""
}
