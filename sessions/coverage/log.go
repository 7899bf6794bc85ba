package coverage

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"hooklab/sessions/proc"
)

// event is a step, with what is needed to find the one that decided.
type event struct {
	Step
	command  command // zero outside the shell
	order    int     // a shell command takes its place once its words are expanded, as with set -x
	expanded bool
	open     bool // it began and has not ended
	captured bool // it ran for another command's substitution or redirection
	printed  bool
	ending   How // set if the process ended here
}

// logReader turns a recording's log into a report.
type logReader struct {
	*Recording
	report  *Report
	scripts map[string]*script // by id
	names   map[string]string  // by id
	events  []*event
	running map[string][]*event // by command id
	values  map[string][]string // by command id, those not yet used
	started [][2]string         // files and their programs
}

// Report reads what the process logged. Result is how it ended.
func (r *Recording) Report(result proc.Result) (*Report, error) {
	log, err := os.ReadFile(r.path("log"))
	if err != nil {
		return nil, fmt.Errorf("cannot read the trace: %w", err)
	}
	l := &logReader{
		Recording: r, report: &Report{Files: []File{}},
		scripts: map[string]*script{}, names: map[string]string{}, running: map[string][]*event{}, values: map[string][]string{},
	}
	for order, record := range strings.Split(string(log), "\n") {
		l.read(order, record)
	}
	slices.SortStableFunc(l.events, func(a, b *event) int { return cmp.Compare(a.order, b.order) })
	l.report.Decided = l.decide(result)
	l.listSteps()
	l.listUntraced()
	// A file that was only compiled, as by node --check, has no place here unless that is what failed.
	l.report.Files = slices.DeleteFunc(l.report.Files, func(f File) bool {
		return len(f.Lines) == 0 && (l.report.Decided == nil || l.report.Decided.File != f.Name)
	})
	return l.report, nil
}

// read takes in one record. The hook can write to the log too, so a record that makes no sense is passed over.
func (l *logReader) read(order int, record string) {
	kind, rest, _ := strings.Cut(record, " ")
	fields := append(strings.Fields(rest), "", "", "")
	switch id := fields[0]; kind {
	case "file":
		l.addScript(id)
	case "begin":
		l.begin(order, id)
	case "values", "end":
		l.update(order, kind, id, fields[1])
	case "line", "print", "exit", "crash":
		l.line(order, kind, id, fields[1], fields[2])
	case "error":
		if line, err := strconv.Atoi(fields[1]); err == nil && l.scripts[id] != nil {
			text := strings.TrimSpace(strings.Join(fields[2:], " "))
			l.report.Errors = append(l.report.Errors, Error{l.names[id], line, text, len(l.events)})
		}
	case "started":
		var file, program string
		if _, err := fmt.Sscanf(rest, "%q %q", &file, &program); err == nil {
			l.started = append(l.started, [2]string{l.show(file), program})
		}
	case "inline":
		l.note("The code given straight to %s is not traced, because it is in no file.", id)
	case "full":
		l.note("The hook ran too many steps to log them all, so some are missing.")
	}
}

func (l *logReader) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(l.report.Notes, note) {
		l.report.Notes = append(l.report.Notes, note)
	}
}

func (l *logReader) show(path string) string { return strings.TrimPrefix(path, l.project+"/") }

// addScript lists a script. A file that several processes ran is listed once.
func (l *logReader) addScript(id string) {
	s := &script{}
	if l.readJSON(id+".json", s) != nil {
		return
	}
	list, name := &l.report.Files, l.show(s.Path)
	if s.Path == "" {
		list, name = &l.report.Commands, "(command)"
		if n := len(*list); n > 0 {
			name = fmt.Sprintf("(command %d)", n+1)
		}
	}
	l.scripts[id], l.names[id] = s, name
	if s.Unread != "" {
		l.note("%s is traced only as far as hooklab could parse it, which stopped at %s.", name, s.Unread)
	}
	at := slices.IndexFunc(*list, func(f File) bool { return f.Name == name })
	if at < 0 {
		at, *list = len(*list), append(*list, File{Name: name, Language: s.Language, Text: s.Text})
	}
	(*list)[at].Runnable = distinct(append((*list)[at].Runnable, s.Runnable...))
}

func distinct(lines []int) []int { return slices.Compact(slices.Sorted(slices.Values(lines))) }

func (l *logReader) begin(order int, id string) {
	file, number, _ := strings.Cut(id, ".")
	index, err := strconv.ParseUint(number, 10, 31)
	if s := l.scripts[file]; err != nil || s == nil || int(index) >= len(s.Commands) {
		return
	}
	c := l.scripts[file].Commands[index]
	e := &event{command: c, order: order, open: c.Ends, captured: l.capturing(c.InFunction)}
	e.Step = Step{File: l.names[file], Line: c.Line, Command: c.Text + c.Redirects, Tested: c.Tested}
	e.printed = !c.Unheard && slices.Contains(printers, c.Name)
	if !c.Ends {
		l.running[id] = nil
	}
	l.events, l.running[id] = append(l.events, e), append(l.running[id], e)
}

// printers are the commands that a shell hook prints its answer with.
var printers = []string{"echo", "printf", "cat", "jq"}

// capturing reports whether what a step prints now would go to another command, or to a file.
func (l *logReader) capturing(inFunction bool) bool {
	for _, events := range l.running {
		e := events[len(events)-1]
		feedsPipe := inFunction && e.command.Unheard && !slices.Contains(printers, e.command.Name)
		if e.open && (e.command.Diverts || e.command.Substitutes && !e.expanded || feedsPipe) {
			return true
		}
	}
	return false
}

func (l *logReader) update(order int, kind, id, status string) {
	running := l.running[id]
	if len(running) == 0 {
		return
	}
	e := running[len(running)-1]
	if kind == "values" {
		e.Command, e.order, e.expanded = e.command.filled(l.nextValues(id)), order, true
		return
	}
	if n, err := strconv.Atoi(status); err == nil {
		e.Status, e.open = &n, false
	}
	if l.running[id] = running[:len(running)-1]; len(running) == 1 {
		delete(l.running, id)
	}
}

// nextValues reads on in a command's file of values, where each set starts with its size.
func (l *logReader) nextValues(id string) []string {
	if l.values[id] == nil {
		data, _ := os.ReadFile(l.path(id)) // with no file, the command is shown with no words
		l.values[id] = strings.Split(string(data), "\x00")
	}
	rest := l.values[id]
	if len(rest) == 0 {
		return nil
	}
	size, _ := strconv.Atoi(rest[0])
	end := min(max(size, 0)+1, len(rest))
	l.values[id] = rest[end:]
	return rest[1:end]
}

// line takes in a record of Python's or Node's. One that tells more of the line just logged adds no step.
func (l *logReader) line(order int, kind, id, number, status string) {
	line, err := strconv.Atoi(number)
	if err != nil || l.scripts[id] == nil {
		return
	}
	e := &event{Step: Step{File: l.names[id], Line: line}, order: order, captured: l.capturing(false)}
	if last := len(l.events) - 1; kind != "line" && last >= 0 && l.events[last].Step == e.Step {
		e = l.events[last]
	} else {
		l.events = append(l.events, e)
	}
	switch kind {
	case "print":
		e.printed = true
	case "crash":
		e.ending = Crashed
	case "exit":
		code, _ := strconv.Atoi(status)
		e.ending, e.Status = Exited, &code
	}
}

// listSteps fills in the steps, and the lines that ran.
func (l *logReader) listSteps() {
	ran := map[string][]int{}
	for i, e := range l.events {
		ran[e.File] = append(ran[e.File], e.Line)
		if i < maxSteps {
			l.report.Steps = append(l.report.Steps, e.Step)
		}
	}
	if len(l.events) > maxSteps {
		l.note("Only the first %d steps are listed.", maxSteps)
	}
	for _, files := range [][]File{l.report.Files, l.report.Commands} {
		for i, file := range files {
			files[i].Lines = distinct(ran[file.Name])
			if len(file.Runnable) > 0 { // with none it did not compile, and the line of the error did not run
				files[i].Runnable = distinct(append(file.Runnable, files[i].Lines...))
			} else {
				files[i].Lines = nil
			}
		}
	}
}

// listUntraced explains each script that was started and logged nothing.
func (l *logReader) listUntraced() {
	for _, started := range l.started {
		switch file, program := started[0], started[1]; {
		case l.report.File(file).Name != "":
		case strings.HasSuffix(program, "\r"):
			l.note("%s did not start, because its #! line ends in CRLF.", file)
		case program == "":
			l.note("%s is not traced, because it is not a script.", file)
		case strings.HasPrefix(program, "python") || program == "node" || runners.MatchString(program):
			l.note("%s is not traced: %s did not start, or did not run the file as it is written.", file, program)
		default:
			l.note("%s is not traced, because it is run by %s. hooklab traces sh, bash, Python and Node.", file, program)
		}
	}
}
