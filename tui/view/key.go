package view

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"hooklab/grader/cohort"
	"hooklab/labs"
)

// Key is a page to teach a lab from. Its prose is no wider than a printed page, and its code is never folded.
func Key(key cohort.Key, width int) string {
	width = min(width, 80)
	blocks := []string{
		Lines(Bold.Render(keyText("", "Key to "+key.Lab+": "+key.Title, width)), keyText("", key.Summary, width)),
		keyPlan(key, width),
	}
	// The checks come in the order in which the class meets them.
	place := func(check cohort.KeyCheck) int {
		if i := slices.IndexFunc(key.Plan, func(p cohort.KeyPart) bool { return p.Check == check.ID }); i >= 0 {
			return i
		}
		return len(key.Plan)
	}
	for _, check := range slices.SortedStableFunc(slices.Values(key.Checks), func(a, b cohort.KeyCheck) int { return place(a) - place(b) }) {
		blocks = append(blocks, keyCheck(check, width))
	}
	if key.Questions != nil {
		blocks = append(blocks, keyHeading("Questions", width))
	}
	for i, q := range key.Questions {
		lines := []string{keyText(Bold.Render(fmt.Sprintf("%2d. ", i+1)), q.Ask, width)}
		for _, choice := range q.Choices {
			lines = append(lines, keyText("    - ", choice, width))
		}
		blocks = append(blocks, Lines(append(lines, keyText("    Answer: ", q.Key, width))...))
	}
	return Blocks(append(blocks, keyReference(key, width))...)
}

func keyHeading(title string, width int) string {
	return Heading.Render(ansi.Truncate("── "+Line(title, width)+" "+strings.Repeat("─", width), width, ""))
}

// unfolded undoes the line breaks of a lab's source.
func unfolded(text string) string { return strings.ReplaceAll(strings.TrimSpace(text), "\n", " ") }

// keyWord is a word, in which code in backticks may hold spaces.
var keyWord = regexp.MustCompile("(`[^`]*`|\\S)+")

// keyText is Hang for text that people type from: no line breaks inside code, however long that is.
func keyText(label, text string, width int) string {
	gap := ansi.StringWidth(label)
	var lines []string
	for _, word := range keyWord.FindAllString(Safe(unfolded(labs.Link.ReplaceAllString(text, "$1"))), -1) {
		if last := len(lines) - 1; last >= 0 && gap+ansi.StringWidth(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	if lines == nil {
		return ""
	}
	return label + strings.Join(lines, "\n"+strings.Repeat(" ", gap))
}

func keyPlan(key cohort.Key, width int) string {
	title, lines := "Plan", []string{}
	if key.Minutes > 0 {
		title, lines = "Plan for "+Plural(key.Minutes, "minute"), []string{Muted.Render("Start  Takes")}
	}
	for _, part := range key.Plan {
		label, text := "- ", part.Title
		if key.Minutes > 0 {
			label = fmt.Sprintf("%2d:%02d  %2s min  ", part.From/60, part.From%60, cmp.Or(strings.TrimPrefix(fmt.Sprint(part.Minutes), "0"), "<1"))
		}
		var tasks []string
		if i := slices.IndexFunc(key.Questions, func(q cohort.KeyQuestion) bool { return q.ID == part.Question }); i >= 0 {
			tasks = append(tasks, fmt.Sprint("question ", i+1))
		}
		if part.Check != "" {
			tasks = append(tasks, "check "+part.Check)
		}
		if tasks != nil {
			text += " (" + strings.Join(tasks, ", ") + ")"
		}
		lines = append(lines, keyText(label, text, width))
	}
	return Blocks(keyHeading(title, width), Lines(lines...))
}

func keyCheck(check cohort.KeyCheck, width int) string {
	title := "Check " + check.ID
	if check.Extension {
		title += " (extension)"
	}
	var tries, hints []string
	for _, test := range check.Tests {
		for _, try := range test.Tries {
			tries = append(tries, keyText("  - ", try, width))
		}
		tries = append(tries, keyText("    → ", test.Outcome, width))
	}
	for i, hint := range check.Hints {
		hints = append(hints, keyText(fmt.Sprintf("  %d. ", i+1), hint, width))
	}
	var turns []string
	for _, turn := range check.WrongTurns {
		turns = append(turns, Lines("  "+Line(turn.ID, width), keyText("    You see  ", turn.Happens, width), keyText("    Say      ", turn.Say, width)))
	}
	titled := func(title string, lines []string) string {
		if lines == nil {
			return ""
		}
		return Lines(Bold.Render(title), Lines(lines...))
	}
	return Blocks(keyHeading(title, width),
		Lines(keyText("", check.Title, width), keyText("At the start: ", cmp.Or(check.AtStart, "It passes."), width)),
		titled("What it tries", tries), titled("Hints, in the order that the app gives them", hints), titled("Wrong turns", turns))
}

func keyReference(key cohort.Key, width int) string {
	blocks := []string{keyHeading("Reference answer", width), keyText("", key.Reference.About, width)}
	for _, change := range key.Reference.Changes {
		blocks = append(blocks, Lines(Bold.Render(Safe(change.Status+" "+change.Path)), strings.Join(Highlight(hunks(change), "diff"), "\n")))
	}
	if key.Reference.Commands != "" {
		blocks = append(blocks, Lines(Bold.Render("It also runs"), strings.Join(Highlight(key.Reference.Commands, "bash"), "\n")))
	}
	for _, other := range key.Others {
		blocks = append(blocks, keyText("Also right: ", other, width))
	}
	return Blocks(blocks...)
}
