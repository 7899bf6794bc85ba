package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// page is one line of the list, and what it shows.
type page struct {
	item  func() ui.Item
	text  ui.Text
	step  labs.Step
	check string // the id of the check that it is about, if any
	open  func() // what enter does on a page of the last section
}

const guide, checks, more = "Guide", "Checks", "More"

func (s *Screen) page() page { return s.pages[s.list.Cursor] }

func (s *Screen) turned() {
	if s.list.Cursor <= len(s.lab.Steps) {
		s.guidePage = s.list.Cursor
	}
	s.pane.Reset()
}

func fixed(item ui.Item) func() ui.Item { return func() ui.Item { return item } }

func (s *Screen) allPages() []page {
	pages := []page{{item: fixed(ui.Item{Section: guide, Sign: " ", Text: "Briefing"}), text: s.briefing}}
	for i, step := range s.lab.Steps {
		pages = append(pages, page{
			item: fixed(ui.Item{Section: guide, Sign: view.Muted.Render(fmt.Sprint(i + 1)), Text: step.Title}),
			text: func(width int) string { return s.stepText(step, width) }, step: step, check: step.Check,
		})
	}
	for _, extensions := range []bool{false, true} {
		for _, check := range s.lab.Checks {
			if check.Extension == extensions {
				pages = append(pages, s.checkPage(check))
			}
		}
	}
	return append(pages, s.morePages()...)
}

func (s *Screen) checkPage(check labs.Check) page {
	section := checks
	if check.Extension {
		section = "Extension"
	}
	return page{
		item: func() ui.Item { return ui.Item{Section: section, Sign: s.mark(check.ID), Text: check.ID} },
		text: func(width int) string { return s.checkText(check, 2, width) }, check: check.ID,
	}
}

func (s *Screen) result(id string) (grader.Result, bool) {
	if s.report != nil {
		if i := slices.IndexFunc(s.report.Checks, func(r grader.Result) bool { return r.ID == id }); i >= 0 {
			return s.report.Checks[i], true
		}
	}
	return grader.Result{}, false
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
	return view.Blocks(s.prose("# "+s.lab.Title+"\n\n"+s.lab.Briefing, width), view.Offer("↓", "Go to the first step", width))
}

func (s *Screen) stepText(step labs.Step, width int) string {
	blocks := []string{s.prose("# "+step.Title+"\n\n"+step.Text, width)}
	question, err := s.lab.Question(step.Question)
	if err == nil {
		blocks = append(blocks, questionText(question, s.record.Answers[question.ID], width))
	}
	var offers []string
	if step.Fire != nil {
		offers = append(offers, view.Offer("f", strings.TrimSpace("Fire "+step.Fire.Event+" "+cmp.Or(step.Fire.Shell, step.Fire.Path(), step.Fire.Tool)), width))
	}
	if session, err := s.lab.Session(step.Session); err == nil {
		offers = append(offers, view.Offer("s", "Step through: "+cmp.Or(session.Title, step.Session), width))
	}
	if labs.Link.MatchString(step.Text) {
		offers = append(offers, view.Offer("l", "Read the journal", width))
	}
	blocks = append(blocks, view.Lines(offers...))
	// A verdict would give the prediction away.
	if check, err := s.lab.Check(step.Check); err == nil && !s.unanswered(step) {
		blocks = append(blocks, s.checkText(check, 1, width))
	}
	return view.Blocks(blocks...)
}

func (s *Screen) unanswered(step labs.Step) bool {
	return step.Question != "" && s.record.Answers[step.Question] == ""
}

func (s *Screen) checkText(check labs.Check, most, width int) string {
	head := s.mark(check.ID) + " " + view.Indent(view.Paint(view.Bold, view.Wrap(check.Title, width-2)), 2)[2:]
	result, graded := s.result(check.ID)
	hints := view.Hints(check.Revealed(s.record, s.workspace), len(check.Hints), width)
	switch {
	case !graded:
		return view.Blocks(head, hints)
	case result.Passed:
		var tried []string
		for _, e := range result.Evidence {
			if line := view.Hang(view.Good.Render("· "), e.About, width); e.About != "" && !slices.Contains(tried, line) {
				tried = append(tried, line)
			}
		}
		return view.Blocks(head, view.Lines(tried...))
	}
	var offers []string
	if _, ok := result.Steppable(); ok {
		offers = append(offers, view.Offer("enter", "See what each hook did", width))
	}
	if hints != "" {
		offers = append(offers, view.Offer("l", "Read the journal on the last hint", width))
	}
	if s.record.Hints[check.ID] < len(check.Hints) {
		offers = append(offers, view.Offer("h", "Get a hint", width))
	}
	return view.Blocks(head, view.Failure(result, most, false, width), hints, view.Lines(offers...))
}
