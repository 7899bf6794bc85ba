package workspace

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// keptBytes and keptFiles bound what is read ahead for diffs.
const keptBytes, keptFiles = 64 << 20, 5000

// Tracker reports what changes in a site. It reads the folders itself, because
// git would miss ignored files and rewrite the index.
type Tracker struct {
	site   Site
	top    string // the folder that the survey's names count from, as the session knows it
	survey *survey
	seen   int                // how much of the survey's journal
	known  map[string]*string // the content of files at the start
	files  int                // how many have been read as they were at the start, and their size
	bytes  int64
	hidden map[string]bool // the project's folders that an overlay has covered with something else
	// first and last hold only the files that have been touched.
	first, last map[string]version
	refs        map[string]string
}

// Track starts watching a site.
func Track(site Site) *Tracker {
	t := &Tracker{
		site: site, known: map[string]*string{}, hidden: map[string]bool{},
		first: map[string]version{}, last: map[string]version{}, refs: readRefs(site.Origin),
	}
	var unknown []string
	switch {
	case site.overlay != nil:
		t.trackLayer(site.overlay)
		return t
	case site.mirror != nil:
		// What has not been touched since the sync can be read from the original, when it is needed.
		t.survey = site.mirror.copy
		t.survey.update()
		unknown = touched(t.survey.journal)
	default:
		t.survey = &survey{dir: site.Project}
		t.survey.start(isLarge(site.Project))
		for name := range t.survey.all {
			unknown = append(unknown, name)
		}
	}
	slices.Sort(unknown)
	for _, name := range unknown {
		t.known[name] = t.keep(t.survey.dir, name, t.survey.stat(name))
	}
	t.top, t.seen = t.survey.dir, len(t.survey.journal)
	return t
}

// trackLayer surveys only an overlay's upper layer, which holds all that differs from the project.
func (t *Tracker) trackLayer(v *overlay) {
	t.top, t.survey = v.top(), &survey{dir: v.covered[0].Upper, alsoAt: v.files.target(v.top()), sift: v.markReplacements}
	t.survey.start(false)
	// What a test's set-up has done is where the session starts from.
	var earlier []touch
	for name := range t.survey.all {
		earlier = append(earlier, touch{name: name})
	}
	for _, touch := range t.withHidden(earlier) {
		t.first[t.name(touch.name)] = t.now(touch.name)
	}
	maps.Copy(t.last, t.first)
}

// withHidden adds the files of each folder that an overlay has removed or replaced, of which its layer holds no trace.
func (t *Tracker) withHidden(touches []touch) []touch {
	v := t.site.overlay
	if v == nil {
		return touches
	}
	all := slices.Clone(touches)
	for _, upper := range touches {
		stat := t.survey.stat(upper.name)
		merged := stat.mode.IsDir() && !stat.replaces
		if merged || t.hidden[upper.name] || path.Base(upper.name) == ".git" || !v.lower(upper.name).mode.IsDir() {
			continue
		}
		t.hidden[upper.name] = true
		lower := &survey{dir: v.layout.top + "/" + upper.name}
		lower.start(false)
		for name := range lower.all {
			all = append(all, touch{name: upper.name + "/" + name})
		}
	}
	return all
}

// keep reads a file as it is at the start, for diffs, unless it is large or enough have been read.
func (t *Tracker) keep(dir, name string, stat fileStat) *string {
	if !stat.isFile() || stat.size > min(keptBytes-t.bytes, maxDiffed) || t.files == keptFiles {
		return nil
	}
	t.files, t.bytes = t.files+1, t.bytes+stat.size
	return readContent(dir, name, stat)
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
	if v := t.site.overlay; v != nil {
		stat := v.lower(touch.name)
		return version{stat, t.keep(v.layout.top, touch.name, stat)}
	}
	v := version{touch.before, t.known[touch.name]}
	if m := t.site.mirror; m != nil && v.content == nil && v.stat.isFile() {
		if source := lstat(m.of.Top + "/" + touch.name); source.size == v.stat.size && source.modified == v.stat.modified {
			v.content = t.keep(m.of.Top, touch.name, source)
		}
	}
	return v
}

// Changes lists what has changed in the work tree since the last call.
func (t *Tracker) Changes() []Change {
	t.survey.update()
	before, after := map[string]version{}, map[string]version{}
	for _, touch := range t.withHidden(t.survey.journal[t.seen:]) {
		name := t.name(touch.name)
		if _, done := after[name]; done {
			continue
		}
		if _, again := t.first[name]; !again {
			t.first[name] = t.atStart(touch)
			t.last[name] = t.first[name]
		}
		before[name], after[name] = t.last[name], t.now(touch.name)
	}
	t.seen = len(t.survey.journal)
	maps.Copy(t.last, after)
	return compare(before, after)
}

func (t *Tracker) now(name string) version {
	v := version{stat: t.survey.stat(name)}
	if v.stat.isFile() {
		v.content = readContent(t.survey.dir, name, v.stat)
	}
	return v
}

// name is a file's path from the project, which may be a subfolder of what is surveyed.
func (t *Tracker) name(surveyed string) string {
	name, _ := filepath.Rel(t.site.Project, filepath.Join(t.top, surveyed))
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
