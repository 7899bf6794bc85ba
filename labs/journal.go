package labs

import (
	"io/fs"
	"regexp"
	"strings"
	"sync"

	"hooklab/labs/catalog"
)

// TopicsID names the journal that all labs share.
const TopicsID = "topics"

// Journal is reading, in sections.
type Journal struct {
	ID       string    `json:"id"`
	Sections []Section `json:"sections"`
}

// Section is what stands under one "## Title {#id}" heading.
type Section struct {
	Journal string `json:"journal"`
	ID      string `json:"id"`
	Title   string `json:"title"`
	Text    string `json:"text"`
	Line    int    `json:"-"`
}

// Spoils reports whether the section gives the answer away.
func (s Section) Spoils() bool { return strings.HasPrefix(s.ID, "walk-through") }

// Markdown is the section with its heading.
func (s Section) Markdown() string { return "## " + s.Title + "\n\n" + s.Text + "\n" }

var (
	heading   = regexp.MustCompile(`^## +(.+?)(?: +\{#([\w-]+)\})?\s*$`)
	notInSlug = regexp.MustCompile(`[^\pL\d]+`)
	// Link matches a link to a section, of this journal or the shared one. Its groups are the words and the target.
	Link = regexp.MustCompile(`\[([^\]]+)\]\(((?:` + TopicsID + `)?#[\w-]+)\)`)
)

func parseJournal(id, text string) Journal {
	j, fenced := Journal{ID: id}, false
	for n, line := range strings.Split(text, "\n") {
		fenced = fenced != strings.HasPrefix(line, "```")
		if parts := heading.FindStringSubmatch(line); parts != nil && !fenced {
			if parts[2] == "" {
				parts[2] = strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(parts[1]), "-"), "-")
			}
			j.Sections = append(j.Sections, Section{Journal: id, ID: parts[2], Title: parts[1], Line: n + 1})
		} else if last := len(j.Sections) - 1; last >= 0 {
			j.Sections[last].Text += line + "\n"
		}
	}
	for i := range j.Sections {
		j.Sections[i].Text = strings.TrimSpace(j.Sections[i].Text)
	}
	return j
}

// Topics is the shared journal, on how hooks work.
var Topics = sync.OnceValue(func() Journal {
	text, _ := fs.ReadFile(catalog.Files, "topics.md") // it is embedded
	return parseJournal(TopicsID, string(text))
})

// Section finds a section: "id" or "#id" in this journal, or "topics#id" in the shared one.
func (j Journal) Section(ref string) (Section, error) {
	if id, shared := strings.CutPrefix(ref, TopicsID+"#"); shared {
		j, ref = Topics(), id
	}
	return byID("journal section", strings.TrimPrefix(ref, "#"), j.Sections, func(s Section) string { return s.ID })
}

// Distance ranks a section in a search, nearest first: its title holds the query, or holds each of its words, or does not.
func (s Section) Distance(query string) int {
	switch {
	case strings.Contains(strings.ToLower(s.Title), strings.ToLower(strings.TrimSpace(query))):
		return 0
	case Section{Title: s.Title}.Mentions(query):
		return 1
	}
	return 2
}

// Mentions reports whether the section holds every word of a query, in any case.
func (s Section) Mentions(query string) bool {
	text := strings.ToLower(s.Title + "\n" + s.Text)
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}
