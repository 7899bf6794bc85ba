// Package mutate breaks working hooks in small ways, one at a time, as people
// do by mistake. Checks and tests are as good as the mutants that they catch.
package mutate

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/hooks/script"
	"hooklab/sessions/workspace"
)

// Kind is one way to break a hook.
type Kind string

// The kinds of mutant.
const (
	Unwire          Kind = "unwire"
	ChangeEvent     Kind = "change-event"
	MisspellMatcher Kind = "misspell-matcher"
	NarrowMatcher   Kind = "narrow-matcher"
	WidenMatcher    Kind = "widen-matcher"
	DropOption      Kind = "drop-option"
	DropRunBit      Kind = "drop-run-bit"
	RelativePath    Kind = "relative-path"
	UnquotePath     Kind = "unquote-path"
	ExitOne         Kind = "exit-1"
	ToStdout        Kind = "to-stdout"
	EmptyReason     Kind = "empty-reason"
	AlwaysAllow     Kind = "always-allow"
	AlwaysRefuse    Kind = "always-refuse"
	DropBranch      Kind = "drop-branch"
	DropCondition   Kind = "drop-condition"
	DropPattern     Kind = "drop-pattern"
	WidenPattern    Kind = "widen-pattern"
)

// Mutant is one small fault in one file.
type Mutant struct {
	// ID is FILE:KIND:WORDS. The words come from the text that changes, so edits elsewhere leave it alone.
	ID    string `json:"id"`
	Kind  Kind   `json:"kind"`
	About string `json:"about"`
	File  string `json:"file"` // in the project, or under ~/ (the site's home) or / (its system folder)
	Line  int    `json:"line"`

	// Hooks are those that it alters.
	Hooks []hooks.Hook `json:"-"`
	// Before is the file's text, which Patches change. With no patches, the file loses its run bit.
	Before  string         `json:"-"`
	Patches []script.Patch `json:"-"`
}

// After is the file's text with the fault in it.
func (m Mutant) After() string { return patched(m.Before, m.Patches...) }

// Removed is the text that the fault takes away.
func (m Mutant) Removed() (text string) {
	for _, p := range m.Patches {
		text += m.Before[p.Start:p.End]
	}
	return text
}

// Apply puts the fault into a copy of the site that it was found in.
func (m Mutant) Apply(root workspace.Root) error {
	path, err := root.Resolve(m.File)
	if err != nil {
		return err
	}
	if !workspace.Contains(root.Dir, path) {
		return fmt.Errorf("a link leads %s out of the copy, so it was left alone", m.File)
	}
	text, readErr := doc.ReadFile(path)
	info, statErr := os.Stat(path)
	if err := cmp.Or(readErr, statErr); err != nil {
		return err
	}
	if string(text) != m.Before {
		return errors.New(m.File + " has changed since its mutants were made; try again")
	}
	if m.Kind == DropRunBit {
		return os.Chmod(path, info.Mode().Perm()&^runBits)
	}
	return workspace.WriteFile(path, []byte(m.After()), info.Mode().Perm())
}

const runBits fs.FileMode = 0o111

// Loaded is the hooks that one agent loads.
type Loaded struct {
	Profile hooks.Profile
	Hooks   []hooks.Hook
}

// Skipped is a file that no mutants were made of.
type Skipped struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// Find makes the mutants of some hooks, and of the scripts that they start, source or import. It runs nothing.
func Find(site workspace.Site, loaded ...Loaded) ([]Mutant, []Skipped) {
	f := &finder{site: site, changes: map[[sha256.Size]byte]int{}, names: map[string]int{}}
	for _, agent := range loaded {
		for _, h := range agent.Hooks {
			event, _ := agent.Profile.Event(h.Event)
			f.mutateHook(&hook{Hook: h, profile: agent.Profile, event: event})
		}
	}
	slices.SortStableFunc(f.mutants, func(a, b Mutant) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return f.mutants, f.skipped
}

type finder struct {
	site    workspace.Site
	mutants []Mutant
	skipped []Skipped
	changes map[[sha256.Size]byte]int // for each distinct change, the index of its mutant
	names   map[string]int            // how often each id has been wanted
}

// hook is a hook under mutation.
type hook struct {
	hooks.Hook
	profile hooks.Profile
	event   hooks.EventSpec
	name    string // of its script, or else its command
}

func (f *finder) mutateHook(h *hook) {
	if h.Type == hooks.PluginType {
		f.skip(h.Command, "hooklab makes no mutants of a TypeScript or JavaScript plugin")
		return
	}
	config := f.readConfig(h)
	sources := f.follow(h, config)
	if config != nil {
		config.mutate()
	}
	helpers := reasonHelpers(sources)
	for _, s := range sources {
		s.mutate(helpers)
	}
}

// add records a mutant. Hooks that share a script share its mutants.
func (f *finder) add(h *hook, m Mutant, words string) {
	after := m.After()
	if after == m.Before && m.Kind != DropRunBit {
		return
	}
	change := sha256.Sum256([]byte(m.File + "\x00" + after))
	if i, known := f.changes[change]; known {
		f.mutants[i].Hooks = append(f.mutants[i].Hooks, h.Hook)
		return
	}
	m.ID = strings.TrimSuffix(fmt.Sprintf("%s:%s:%s", m.File, m.Kind, words), ":")
	if f.names[m.ID]++; f.names[m.ID] > 1 {
		m.ID += fmt.Sprint(":", f.names[m.ID])
	}
	m.Hooks, f.changes[change] = []hooks.Hook{h.Hook}, len(f.mutants)
	f.mutants = append(f.mutants, m)
}

func (f *finder) skip(file, reason string) {
	if s := (Skipped{file, reason}); !slices.Contains(f.skipped, s) {
		f.skipped = append(f.skipped, s)
	}
}

// place names a file as Root.Resolve does. One that no copy of the site would hold has no name.
func (f *finder) place(path string) (string, bool) {
	if name, ok := workspace.Within(f.site.Project, path); ok {
		return name, true
	} else if name, ok := workspace.Within(f.site.Home, path); ok {
		return "~/" + name, true
	} else if name, ok := workspace.Within(f.site.System, path); ok && f.site.System != "/" {
		return "/" + name, true
	}
	f.skip(path, "it lies outside the project")
	return "", false
}

func patched(text string, patches ...script.Patch) string {
	lastFirst := func(a, b script.Patch) int { return cmp.Or(b.Start-a.Start, b.End-a.End) }
	for _, p := range slices.SortedFunc(slices.Values(patches), lastFirst) {
		text = text[:p.Start] + p.Text + text[p.End:]
	}
	return text
}

func replace(start, end int, text string) script.Patch {
	return script.Patch{Span: script.Span{Start: start, End: end}, Text: text}
}

// without removes one of several neighbours, with the separator on one side of it.
func without(items []script.Span, i int) script.Patch {
	if i+1 < len(items) {
		return replace(items[i].Start, items[i+1].Start, "")
	}
	return replace(items[i-1].End, items[i].End, "")
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

var word = regexp.MustCompile(`[\pL\d_]+(\.[\pL\d_]+)*`)

// slug is the first few words of some code, for an id. Code with no words gets a short hash.
func slug(code string) string {
	const most = 4
	if words := word.FindAllString(code, most); words != nil || code == "" {
		return strings.Join(words, "-")
	}
	return fmt.Sprintf("%.2x", sha256.Sum256([]byte(code)))
}

// quote shows the start of some code on one line.
func quote(code string) string {
	const most = 60
	runes := []rune(strings.Join(strings.Fields(code), " "))
	if len(runes) > most {
		runes = append(runes[:most], '…')
	}
	return "`" + string(runes) + "`"
}
