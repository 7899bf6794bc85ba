package workspace

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// keptBytes and keptFiles bound what is read ahead for diffs.
const keptBytes, keptFiles = 64 << 20, 5000

// Tracker reports what changes in a site. It reads the folders itself, because
// git would miss ignored files and rewrite the index.
type Tracker struct {
	site   Site
	survey *survey
	seen   int                // how much of the survey's journal
	known  map[string]*string // the content of files at the start
	// first and last hold only the files that have been touched.
	first, last map[string]version
	refs        map[string]string
}

// Track starts watching a site.
func Track(site Site) *Tracker {
	t := &Tracker{site: site, known: map[string]*string{}, first: map[string]version{}, last: map[string]version{}, refs: readRefs(site.Origin)}
	var unknown []string
	if m := site.mirror; m != nil {
		// What has not been touched since the sync can be read from the original, when it is needed.
		t.survey = m.copy
		t.survey.update()
		unknown = touched(t.survey.journal)
	} else {
		t.survey = &survey{dir: site.Project}
		t.survey.start(isLarge(site.Project))
		for name := range t.survey.all {
			unknown = append(unknown, name)
		}
	}
	slices.Sort(unknown)
	budget := int64(keptBytes)
	for _, name := range unknown {
		if stat := t.survey.stat(name); stat.isFile() && stat.size <= min(budget, maxDiffed) && len(t.known) < keptFiles {
			t.known[name], budget = readContent(t.survey.dir, name, stat), budget-stat.size
		}
	}
	t.seen = len(t.survey.journal)
	return t
}

func touched(journal []touch) (names []string) {
	for _, t := range journal {
		names = append(names, t.name)
	}
	return names
}

func readContent(dir, name string, stat fileStat) *string {
	var content string
	if path := filepath.Join(dir, name); stat.mode&fs.ModeSymlink != 0 {
		content, _ = os.Readlink(path)
	} else if stat.size <= keptBytes {
		data, _ := os.ReadFile(path)
		content = string(data)
	}
	return &content
}

// atStart is a file as it was before its first touch.
func (t *Tracker) atStart(touch touch) version {
	v := version{touch.before, t.known[touch.name]}
	if m := t.site.mirror; m != nil && v.content == nil && v.stat.isFile() && v.stat.size <= maxDiffed {
		if source := lstat(m.of.Top + "/" + touch.name); source.size == v.stat.size && source.modified == v.stat.modified {
			v.content = readContent(m.of.Top, touch.name, source)
		}
	}
	return v
}

// Changes lists what has changed in the work tree since the last call.
func (t *Tracker) Changes() []Change {
	t.survey.update()
	before, after := map[string]version{}, map[string]version{}
	for _, touch := range t.survey.journal[t.seen:] {
		name := t.name(touch.name)
		if _, done := after[name]; done {
			continue
		}
		if _, again := t.first[name]; !again {
			t.first[name] = t.atStart(touch)
			t.last[name] = t.first[name]
		}
		now := version{stat: t.survey.stat(touch.name)}
		if now.stat.isFile() {
			now.content = readContent(t.survey.dir, touch.name, now.stat)
		}
		before[name], after[name] = t.last[name], now
	}
	t.seen = len(t.survey.journal)
	maps.Copy(t.last, after)
	return compare(before, after)
}

// name is a file's path from the project, which may be a subfolder of what is surveyed.
func (t *Tracker) name(surveyed string) string {
	name, _ := filepath.Rel(t.site.Project, filepath.Join(t.survey.dir, surveyed))
	return name
}

// Total lists the changes from the start to the last call of Changes, and gives
// each changed file's content, which is nil for a deleted one. It ends the tracking.
func (t *Tracker) Total() ([]Change, map[string]*string) {
	if t.site.mirror == nil {
		t.survey.watch.close()
	}
	changes, files := compare(t.first, t.last), map[string]*string{}
	for _, c := range changes {
		files[c.Path] = t.last[c.Path].content
	}
	return changes, files
}
