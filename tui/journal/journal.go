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
	app      *shared.App
	lab      *labs.Lab // nil when only the topics are read
	fill     func(string) string
	all      []labs.Section
	sections []labs.Section // those that the search leaves
	query    string
	unlocked bool

	list ui.List
	pane ui.Pane
}

// OfTopics opens the shared journal.
func OfTopics(app *shared.App) *Screen {
	s := &Screen{app: app, all: labs.Topics().Sections, fill: func(text string) string { return text }}
	s.sections, s.list.Moved = s.all, s.pane.Reset
	return s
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
	if s.lab == nil || len(s.sections) > 0 && s.sections[s.list.Cursor].Journal == labs.TopicsID {
		return labs.Topics().Section(ref)
	}
	return s.lab.Journal.Section(ref)
}

func (s *Screen) turnTo(ref string) {
	if section, err := s.find(ref); err == nil {
		s.search("")
		s.list.Move(slices.Index(s.sections, section), len(s.sections))
	}
}

func (s *Screen) locked(section labs.Section) bool { return section.Spoils() && !s.unlocked }

func (s *Screen) search(query string) {
	found := slices.DeleteFunc(slices.Clone(s.all), func(section labs.Section) bool {
		return query != "" && (s.locked(section) || !section.Mentions(query))
	})
	if len(found) == 0 {
		s.app.Say("No section mentions " + query)
		return
	}
	s.query, s.sections, s.list.Cursor = query, found, 0
	s.pane.Reset()
}

// Open implements ui.Screen.
func (s *Screen) Open(context.Context) {}

// Title implements ui.Screen.
func (s *Screen) Title() (name, status string) {
	if s.query != "" {
		status = view.Muted.Render(view.Plural(len(s.sections), "section") + " with " + view.Line(s.query, 24))
	}
	return "Journal", status
}

// Keys implements ui.Screen.
func (s *Screen) Keys() []ui.Key {
	section := s.sections[s.list.Cursor]
	links := labs.Link.FindAllStringSubmatch(section.Text, -1)
	return slices.Concat(s.list.Keys(len(s.sections)), []ui.Key{
		ui.Bind("enter", "open it anyway", "Open the walk-through", s.unlock).If(s.locked(section)),
		ui.Bind("enter", "follow a link", "Go to a section that this one names", func() { s.follow(links) }).If(!s.locked(section) && links != nil),
		ui.Bind("/", "search", "Search every section", func() { s.app.Ask("Search the journal", "", "", 1, s.search) }),
		ui.Bind("esc", "show all", "End the search", func() { s.search("") }).If(s.query != ""),
	}, s.pane.Keys("space", "b"))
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
	return left.Beside(s.list.View(left, items), s.pane.View(right, func(width int) string {
		section := s.sections[s.list.Cursor]
		if s.locked(section) {
			section.Text = "This section gives the answer away, so it opens when you pass.\n\nPress **enter** to read it now. Your record will say that you did."
		}
		return view.Prose(s.fill(section.Markdown()), width)
	}))
}
