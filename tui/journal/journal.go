// Package journal is the screen for reading: a lab's journal, and the topics that all labs share.
package journal

import (
	"context"
	"slices"

	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/tui/shared"
	"hooklab/tui/ui"
	"hooklab/tui/view"
)

// Screen lists the sections beside the text of one.
type Screen struct {
	ui.Filter
	app      *shared.App
	lab      *labs.Lab // nil when only the topics are read
	fill     func(string) string
	all      []labs.Section
	sections []labs.Section // those that the search leaves
	unlocked bool

	list ui.List
	pane ui.Pane
}

// OfTopics opens the shared journal.
func OfTopics(app *shared.App) *Screen {
	s := &Screen{app: app, all: labs.Topics().Sections, fill: func(text string) string { return text }}
	s.sections, s.list.Moved, s.Changed = s.all, s.pane.Reset, s.search
	return s
}

// Key opens the shared journal.
func Key(app *shared.App) ui.Key {
	return ui.Bind("l", "journal", "Read and search how hooks work", func() { app.Push(OfTopics(app)) })
}

// OfLab opens a lab's journal, followed by the topics, at a section such as a hint names.
func OfLab(app *shared.App, lab *labs.Lab, w labs.Workspace, record progress.Lab, ref string) *Screen {
	s := OfTopics(app)
	s.lab, s.fill, s.unlocked = lab, w.Fill, record.MayReadWalkThrough()
	s.all = slices.Concat(lab.Journal.Sections, s.all)
	s.sections = s.all
	s.turnTo(ref)
	return s
}

func (s *Screen) find(ref string) (labs.Section, error) {
	if s.lab == nil || s.chosen().Journal == labs.TopicsID {
		return labs.Topics().Section(ref)
	}
	return s.lab.Journal.Section(ref)
}

func (s *Screen) turnTo(ref string) {
	if section, err := s.find(ref); err == nil {
		s.Clear()
		s.list.Move(slices.Index(s.sections, section), len(s.sections))
	}
}

func (s *Screen) locked(section labs.Section) bool { return section.Spoils() && !s.unlocked }

func (s *Screen) search() {
	s.sections = slices.DeleteFunc(slices.Clone(s.all), func(section labs.Section) bool {
		return s.Query != "" && (s.locked(section) || !section.Mentions(s.Query))
	})
	slices.SortStableFunc(s.sections, func(a, b labs.Section) int { return a.Distance(s.Query) - b.Distance(s.Query) })
	s.list.Cursor = 0
	s.pane.Reset()
}

// chosen is the section under the cursor, or the zero one if the search leaves none.
func (s *Screen) chosen() labs.Section {
	if len(s.sections) == 0 {
		return labs.Section{}
	}
	return s.sections[s.list.Cursor]
}

// Open implements ui.Screen.
func (s *Screen) Open(context.Context) {}

// Title implements ui.Screen.
func (s *Screen) Title() (name, status string) {
	if s.Query != "" {
		status = view.Muted.Render(view.Plural(len(s.sections), "section") + " with " + view.Line(s.Query, 24))
	}
	return "Journal", status
}

// Keys implements ui.Screen.
func (s *Screen) Keys() []ui.Key {
	section := s.chosen()
	links := labs.Link.FindAllStringSubmatch(section.Text, -1)
	return s.FilterKeys("Search every section", &s.list, len(s.sections), append([]ui.Key{
		ui.Bind("enter", "open it anyway", "Open the walk-through", s.unlock).If(s.locked(section)),
		ui.Bind("enter", "follow a link", "Go to a section that this one names", func() { s.follow(links) }).If(links != nil),
	}, s.pane.Keys()...)...)
}

func (s *Screen) unlock() {
	_, err := s.app.Home.Progress().UpdateLab(s.lab.ID, (*progress.Lab).SeeWalkThrough)
	s.unlocked = !s.app.Failed(err)
	s.pane.Reset()
}

func (s *Screen) follow(links [][]string) {
	var items []ui.Item
	for _, link := range links {
		items = append(items, ui.Item{Text: link[1]})
	}
	s.app.Choose("Read about", "", items, func(i int) { s.turnTo(links[i][2]) })
}

// View implements ui.Screen.
func (s *Screen) View(r ui.Rect) string {
	var items []ui.Item
	for _, section := range s.sections {
		item := ui.Item{Section: "This lab", Text: section.Title}
		if section.Journal == labs.TopicsID {
			item.Section = "How hooks work"
		}
		items = append(items, item)
	}
	left, right := r.Sidebar()
	list, section := ui.Panel{Title: "Journal", Note: s.FilterNote(), Focused: true}, s.chosen()
	return ui.Beside(s.list.View(left, list, items), s.pane.View(right, ui.Panel{Title: section.Title}, func(width int) string {
		if len(s.sections) == 0 {
			return ui.Note("No section mentions " + s.Query + ".")(width)
		} else if s.locked(section) {
			return view.Prose(lockedText, width)
		}
		return view.Prose(s.fill(section.Text), width)
	}))
}

const lockedText = `This section gives the answer away, so it opens when you pass.

Press **enter** to read it now. Your record will say that you did.`
