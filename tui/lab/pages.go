package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/playground"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// The sections of the list.
const guide, checks, extension, more = "Guide", "Checks", "Extension", "More"

// page is one line of the list, and what it shows.
type page struct {
	section, title string
	text           ui.Text // nil on a check's page, which has only its verdict
	sign, note     func() string

	step  labs.Step
	check string // the id of the check that it is about, if any
	open  func() // what enter does on a page of the last section
}

func (s *Screen) page() page { return s.pages[s.list.Cursor] }

func (s *Screen) turned() {
	if s.page().section == guide {
		s.guidePage = s.list.Cursor
		if step := s.page().step; step.Title != "" && step.Fire == nil && step.Session == "" {
			s.markTried()
		}
	}
	s.regressed = ""
	s.text.Reset()
	s.verdict.Reset()
	s.showHints()
}

func (s *Screen) allPages() []page {
	pages := []page{{section: guide, title: "Briefing", text: s.briefing}}
	for i, step := range s.lab.Steps {
		sign := func() string {
			if s.done(step) {
				return view.Mark(true)
			}
			return view.Muted.Render(fmt.Sprint(i + 1))
		}
		text := func(width int) string { return s.stepText(step, width) }
		pages = append(pages, page{section: guide, title: step.Title, sign: sign, text: text, step: step, check: step.Check})
	}
	for _, section := range []string{checks, extension} {
		for _, check := range s.lab.Checks {
			if check.Extension == (section == extension) {
				sign := func() string { return s.mark(check.ID) }
				pages = append(pages, page{section: section, title: check.Title, sign: sign, check: check.ID})
			}
		}
	}
	return append(pages, s.morePages()...)
}

// items are the list's lines. The guide and the checks each have a bar of that many cells.
func (s *Screen) items(barCells int) []ui.Item {
	done, total := map[string]int{}, map[string]int{}
	for _, p := range s.pages {
		if p.section == guide && p.step.Title == "" || p.section == more {
			continue
		}
		total[p.section]++
		if result, _ := s.result(p.check); p.section == guide && s.done(p.step) || p.section != guide && result.Passed {
			done[p.section]++
		}
	}
	items := make([]ui.Item, len(s.pages))
	for i, p := range s.pages {
		items[i] = ui.Item{Section: p.section, Sign: " ", Text: p.title}
		if total[p.section] > 0 {
			items[i].SectionNote = view.Progress(done[p.section], total[p.section], barCells)
		}
		if p.sign != nil {
			items[i].Sign = p.sign()
		}
		if p.note != nil {
			items[i].Note = p.note()
		}
	}
	return items
}

// done reports whether a step's check passes, or, if it has none, whether its question is answered or its offer tried.
func (s *Screen) done(step labs.Step) bool {
	result, _ := s.result(step.Check)
	switch {
	case step.Check != "":
		return result.Passed
	case step.Question != "":
		return !s.unanswered(step)
	}
	return slices.Contains(s.record.Tried, step.Title) || slices.Contains(s.tried, step.Title)
}

// tickNote says what earns a step its tick, until it has it.
func (s *Screen) tickNote(step labs.Step) string {
	when := ""
	switch {
	case step.Title == "" || s.done(step):
		return ""
	case step.Check != "":
		when = "its check passes"
	case step.Question != "":
		when = "you answer"
	case step.Session != "":
		when = "you press s"
	default:
		when = "you press f"
	}
	return view.Muted.Render("ticks when " + when)
}

// markTried ticks this page's step. That is written with the next save, so that turning a page never waits for the disk.
func (s *Screen) markTried() {
	if step := s.page().step; step.Title != "" && step.Check+step.Question == "" && !s.done(step) {
		s.tried = append(s.tried, step.Title)
	}
}

func (s *Screen) saveTried(record *progress.Lab) {
	for _, title := range s.tried {
		if !slices.Contains(record.Tried, title) {
			record.Tried = append(record.Tried, title)
		}
	}
}

func (s *Screen) result(id string) (playground.Check, bool) {
	if s.report != nil {
		if i := slices.IndexFunc(s.report.Checks, func(c playground.Check) bool { return c.ID == id }); i >= 0 {
			return s.report.Checks[i], true
		}
	}
	return playground.Check{}, false
}

func (s *Screen) mark(id string) string {
	if result, graded := s.result(id); graded {
		return view.Mark(result.Passed)
	}
	return view.Muted.Render("·")
}

func (s *Screen) prose(markdown string, width int) string {
	return view.Prose(s.workspace.Fill(markdown), width)
}

func (s *Screen) briefing(width int) string {
	return view.Blocks(s.prose(s.lab.Briefing, width), view.Offer("↓", "Go to the first step", width))
}

func (s *Screen) stepText(step labs.Step, width int) string {
	blocks := []string{s.prose(step.Text, width)}
	if question, err := s.lab.Question(step.Question); err == nil {
		blocks = append(blocks, questionText(question, s.record, s.feedback, width))
	}
	var offers []string
	if fire := step.Fire; fire != nil {
		call := cmp.Or(fire.Shell, fire.Path(), fire.Tool)
		offers = append(offers, view.Offer("f", strings.TrimSpace("Fire "+fire.Event+" "+call), width))
	}
	if session, err := s.lab.Session(step.Session); err == nil {
		offers = append(offers, view.Offer("s", "Step through: "+cmp.Or(session.Title, step.Session), width))
	}
	if labs.Link.MatchString(step.Text) {
		offers = append(offers, view.Offer("l", "Read the journal", width))
	}
	return view.Blocks(append(blocks, view.Lines(offers...))...)
}

func (s *Screen) unanswered(step labs.Step) bool {
	return step.Question != "" && s.record.Answers[step.Question] == ""
}
