package view

import (
	"fmt"
	"slices"
	"strings"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/playground"
	"hooklab/playground/doctor"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
)

// rowWidth is the room for the labels beside a failure's details.
const rowWidth = 10

func row(label, text string, width int) string {
	if text == "" {
		return ""
	}
	return Hang(Muted.Render(Pad(label, rowWidth)), text, width)
}

// Headline is the sentence that a failed check leads with, and the line that a hook crashed on if one did.
func Headline(check grader.Result, width int) string {
	text, markdown := check.Headline()
	if markdown {
		return Prose(text, width)
	} else if len(check.Evidence) == 0 || check.Evidence[0].Uncommitted != "" {
		return Wrap(text, width)
	}
	return Lines(Wrap(text, width), crashedLine(check.Evidence[0].Crash(), width))
}

func crashedLine(crash *grader.Crash, width int) string {
	if crash == nil || crash.Source == "" {
		return ""
	}
	return Hang(Bad.Render(fmt.Sprintf("  %d │ ", crash.Line)), crash.Source, width)
}

// Evidence shows one failure: what went wrong, and then its details.
func Evidence(e grader.Evidence, explain bool, width int) string {
	if e.Uncommitted != "" {
		return Lines(Wrap(e.Uncommitted, width), details(e, e.Uncommitted, explain, width))
	}
	lead := e.Happened
	if e.Crash() != nil {
		lead = e.Cause
	}
	return Lines(Wrap(lead, width), crashedLine(e.Crash(), width), details(e, lead, explain, width))
}

// details are the rows below a failure's first sentence, which they do not repeat. With explain, they
// add what the agent made of every hook at that step, and all that a crashed one wrote to stderr.
func details(e grader.Evidence, lead string, explain bool, width int) string {
	unsaid := func(text string) string {
		if text == lead {
			return ""
		}
		return text
	}
	about := "Tried"
	if e.StateOnly {
		about = "Wanted"
	}
	rows := []string{row(about, strings.ReplaceAll(e.About, "`", ""), width)}
	if e.Uncommitted != "" && !explain {
		return Lines(rows[0], row("Result", e.Happened, width)) // its cause may be mended already
	}
	rows = append(rows, row("Call", Line(unnamedCall(e), 4*width), width),
		row("Result", unsaid(e.Happened), width), row("Cause", unsaid(e.Cause), width))
	if !explain {
		return Lines(rows...)
	}
	rows = append(rows, row("Pattern", e.Pattern, width), row("Hooks", strings.Join(e.Hooks, "\n"), width))
	if e.Crash() != nil && strings.Count(e.Runs[0].Stderr, "\n") > 1 {
		rows = append(rows, row("Stderr", e.Runs[0].Stderr, width))
	}
	return Lines(rows...)
}

// unnamedCall is the failure's call, unless its sentence names it or the step is only talk.
func unnamedCall(e grader.Evidence) string {
	label, rest, _ := strings.Cut(e.Call, " ")
	_, afterTool, _ := strings.Cut(rest, " ") // a fired event's label is two words
	named := func(text string) bool { return text != "" && strings.Contains(e.Happened, text) }
	if kind := sessions.Kind(label); named(rest) || named(afterTool) || kind == sessions.SayFrame || kind == sessions.StartFrame {
		return ""
	}
	return e.Call
}

// agentsReading is what the agent made of the suspected hook's answer, if there was more to it than a plain yes or no.
func agentsReading(e grader.Evidence) string {
	if len(e.Runs) == 0 || !e.Runs[0].Suspect || e.Crash() != nil || e.Uncommitted != "" {
		return ""
	}
	run := e.Runs[0]
	silent, refusal := run.Exit == 0 && run.Stdout+run.Stderr == "", run.Effect == hooks.Blocked && run.Stderr != ""
	if silent && run.Effect != hooks.Blocked && run.Effect != hooks.Ignored || refusal {
		return ""
	}
	return run.Why
}

// Failure shows why a check fails: its headline, the first few failures, and the doctor's findings on their hooks.
func Failure(check grader.Result, most int, explain bool, width int, findings ...doctor.Finding) string {
	failures := check.Failures()
	if len(failures) == 0 {
		return ""
	}
	lead, isAdvice := check.Headline()
	first := []string{Headline(check, width)}
	if check.WrongTurn != "" && !isAdvice {
		first = append(first, Prose(check.Message, width))
	}
	reading := ""
	if !explain && check.WrongTurn == "" {
		reading = agentsReading(failures[0])
	}
	first = append(first, details(failures[0], lead, explain, width), row("", reading, width))
	if !explain {
		said := failures[0].Cause + reading
		findings = slices.DeleteFunc(slices.Clone(findings), func(f doctor.Finding) bool { return strings.Contains(said, f.Message) })
	}
	first = append(first, doctorRows(findings, explain, width))
	blocks := []string{Lines(first...)}
	for _, e := range failures[1:min(len(failures), max(most, 1))] {
		// One crash is one cause, however many tests it fails.
		if e.Crash() == nil || e.Cause != lead {
			blocks = append(blocks, Evidence(e, explain, width))
		}
	}
	count := ""
	if len(failures) > len(blocks) {
		count = Muted.Render(fmt.Sprintf("%d of its %d tests fail.", len(failures), len(check.Evidence)))
	}
	return Lines(Blocks(blocks...), count)
}

// doctorRows has the first finding. With explain, it has all of them and their fixes.
func doctorRows(findings []doctor.Finding, explain bool, width int) string {
	var rows []string
	for _, f := range findings {
		rows = append(rows, row("Doctor", fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message), width))
		if !explain {
			break
		}
		rows = append(rows, row("Fix", f.Fix, width))
	}
	return Lines(rows...)
}

// FirstFailure is Report for a screen that is drawn again at each save: a line for each check, and one failure in full.
func FirstFailure(verdict *playground.Verdict, explain bool, width int) string {
	var lines []string
	failure := ""
	for _, check := range verdict.Checks {
		title := check.Title
		if check.Extension {
			title += " (extension)"
		}
		lines = append(lines, Hang(Mark(check.Passed)+" "+Bold.Render(Line(check.ID, 40))+"  ", title, width))
		if failure == "" && !check.Passed && (!check.Extension || verdict.Passed) {
			failure = Lines(Heading.Render(Line(check.ID, width)), Failure(check.Result, 1, explain, width, check.Findings...))
		}
	}
	return Blocks(Lines(lines...), failure)
}

// Report shows every check, the extensions apart.
func Report(verdict *playground.Verdict, explain bool, width int) string {
	var required, extensions []string
	for _, check := range verdict.Checks {
		text := Hang(Mark(check.Passed)+" "+Bold.Render(Line(check.ID, 40))+"  ", check.Title, width)
		if !check.Passed {
			text += "\n" + Indent(Failure(check.Result, 1, explain, width-4, check.Findings...), 4) + "\n"
		}
		if check.Extension {
			extensions = append(extensions, text)
		} else {
			required = append(required, text)
		}
	}
	if extensions != nil {
		extensions = append([]string{Muted.Render("Extensions, not needed for a pass")}, extensions...)
	}
	return Blocks(strings.TrimSpace(Lines(required...)), strings.TrimSpace(Lines(extensions...)))
}

// Hints shows the hints that are revealed, out of total.
func Hints(hints []labs.Hint, total, width int) string {
	var blocks []string
	for i, hint := range hints {
		blocks = append(blocks, Lines(Special.Render(fmt.Sprintf("Hint %d of %d", i+1, total)), Prose(hint.Text, width)))
	}
	return Blocks(blocks...)
}

// Solution shows the reference answer.
func Solution(s labs.Solution, width int) string {
	commands := ""
	if s.Commands != "" {
		commands = Lines(Bold.Render("It also runs"), Snippet(s.Commands, "bash", width))
	}
	return Blocks(Prose(s.About, width), orElse(Diffs(s.Changes, width), "The files are the same.", width), commands)
}

// Status is a lab's state, as a sign and words.
func Status(lab *labs.Lab, record progress.Lab) (glyph, words string) {
	switch record.Status() {
	case progress.Passed:
		return Good.Render("✓"), Good.Render("passed")
	case progress.Applied:
		return Special.Render("≈"), Special.Render("reference")
	case progress.InProgress:
		passed, required := 0, 0
		for _, check := range lab.Checks {
			if !check.Extension {
				required++
				if record.Checks[check.ID] {
					passed++
				}
			}
		}
		return Warn.Render("◐"), Warn.Render(fmt.Sprintf("%d of %d", passed, required))
	default:
		return Muted.Render("○"), Muted.Render(fmt.Sprintf("%d min", lab.Minutes))
	}
}
