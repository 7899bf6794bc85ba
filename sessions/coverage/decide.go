package coverage

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hooklab/sessions/proc"
)

// decide finds the line that decided the hook's answer.
func (l *logReader) decide(result proc.Result) *Decision {
	if d := l.syntaxError(result); d != nil {
		return d
	}
	if result.TimedOut {
		return l.decision(l.last(func(e *event) bool { return e.open || e.command.Line == 0 }), Hung)
	}
	if result.Exit == 0 && strings.TrimSpace(result.Stdout) != "" {
		if at := l.last(func(e *event) bool { return e.printed && !e.captured }); at >= 0 {
			return l.decision(at, Printed)
		}
	}
	if at, how := l.ending(result.Exit); at >= 0 {
		if l.events[at].command.Line > 0 {
			l.events[at].Status = &result.Exit
		}
		return l.decision(at, how)
	}
	// The script ran out, or set -e ended it at a pipeline. Either way its status is a command's.
	at := l.last(func(e *event) bool { return e.Status != nil && *e.Status == result.Exit && !e.captured })
	if result.Exit == 0 || at < 0 {
		return l.decision(l.last(func(e *event) bool { return !e.captured }), Last)
	}
	if result.Exit >= 126 { // the command could not run, or a signal ended it
		return l.decision(at, Crashed)
	}
	return l.decision(at, Last)
}

// last is the index of the last event that meets a test, or -1.
func (l *logReader) last(meets func(*event) bool) int {
	for i, e := range slices.Backward(l.events) {
		if meets(e) {
			return i
		}
	}
	return -1
}

// ending finds the exit or the crash that gave a status. One that the script went on from was a subshell's or a child's.
func (l *logReader) ending(status int) (int, How) {
	for i, e := range slices.Backward(l.events) {
		code, err := strconv.Atoi(strings.TrimPrefix(e.Command, "exit "))
		switch {
		case e.ending == Crashed && status != 0:
			return i, Crashed
		case e.ending == Exited && *e.Status == status:
			return i, Exited
		case e.open && e.command.Name == "exit":
			if err != nil || code%256 == status {
				return i, Exited
			}
		case e.open && e.command.Name == "exec":
			return i, Last
		case e.open && status != 0:
			return i, Crashed
		case e.command.Line > 0 && !e.command.InFunction && !e.captured: // a function may be a trap's, which runs later
			return -1, ""
		}
	}
	return -1, ""
}

var (
	shellSyntaxError = regexp.MustCompile(`(?i)/(\w+)\.sh: (?:line )?(\d+): (?:syntax error|unexpected EOF)`)
	nodeSyntaxError  = regexp.MustCompile(`(?s)^(?:.*\n)?(?:file://)?(/[^\n]*):(\d+)\n.*\nSyntaxError: `)
)

// syntaxError reads the place of one from stderr, since a line that does not parse logs nothing.
func (l *logReader) syntaxError(result proc.Result) *Decision {
	var name, number string
	if found := shellSyntaxError.FindStringSubmatch(result.Stderr); found != nil && result.Exit == 2 {
		name, number = l.names[found[1]], found[2]
	} else if found := nodeSyntaxError.FindStringSubmatch(result.Stderr); found != nil && result.Exit == 1 {
		name, number = l.show(strings.ReplaceAll(found[1], "%20", " ")), found[2]
	}
	file := l.report.File(name)
	if file.Name == "" {
		return nil
	}
	line, _ := strconv.Atoi(number)
	lastLine := strings.Count(strings.TrimSuffix(file.Text, "\n"), "\n") + 1
	return &Decision{File: name, Line: min(line, lastLine), How: Crashed, Step: -1}
}

func (l *logReader) decision(at int, how How) *Decision {
	if at < 0 {
		return nil
	}
	d := &Decision{File: l.events[at].File, Line: l.events[at].Line, How: how, Step: at}
	if at >= maxSteps {
		d.Step = -1
	}
	return d
}
