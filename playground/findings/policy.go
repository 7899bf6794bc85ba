// Package findings is what a team does with the doctor's findings: it sets some aside, decides which of the rest fail
// a build, and hands them to other tools.
package findings

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hooklab/playground/doctor"
	"hooklab/sessions/doc"
	"hooklab/sessions/workspace"
)

// PolicyNames are what a project's own file of settings may be called.
var PolicyNames = []string{"hooklab.yaml", "hooklab.yml", "hooklab.json"}

// Policy says which findings count.
type Policy struct {
	Ignore []Ignore `doc:"ignore"`
	// FailOn is the least severity that fails. Empty means a warning.
	FailOn   doctor.Severity `doc:"fail_on"`
	Baseline string          `doc:"baseline"` // a file
}

// Ignore sets aside a rule's findings, everywhere or in some files.
type Ignore struct {
	Rule  string   `doc:"rule"`
	Files []string `doc:"files"` // patterns, from the project's top
}

// ShorthandKey lets a rule's name stand alone.
func (Ignore) ShorthandKey() string { return "rule" }

// Validate refuses what could match nothing, as a misspelt rule.
func (i Ignore) Validate() error {
	if known := doctor.RuleNames(); !slices.Contains(known, i.Rule) {
		return fmt.Errorf("the doctor has no rule %q to ignore; %s", i.Rule, doc.Suggest(i.Rule, known))
	}
	for _, pattern := range i.Files {
		if !doublestar.ValidatePattern(pattern) {
			return fmt.Errorf("%q is not a pattern for files; write one such as plugins/old/**", pattern)
		}
	}
	return nil
}

func (i Ignore) covers(f doctor.Finding) bool {
	return i.Rule == f.Rule && (i.Files == nil || slices.ContainsFunc(i.Files, func(pattern string) bool {
		pattern = filepath.Clean(pattern)
		return doublestar.MatchUnvalidated(pattern, f.File) || doublestar.MatchUnvalidated(pattern+"/**", f.File)
	}))
}

var severities = []doctor.Severity{doctor.Note, doctor.Warning, doctor.Error}

// Validate refuses a severity that there is not.
func (p Policy) Validate() error {
	if p.FailOn != "" && !slices.Contains(severities, p.FailOn) {
		return fmt.Errorf("%q is not a severity to fail on; give error, warning or note", p.FailOn)
	}
	return nil
}

// LoadPolicy reads a project's policy. One that has no file ignores nothing.
func LoadPolicy(project string) (Policy, error) {
	var file struct {
		Doctor Policy `doc:"doctor"`
	}
	for _, name := range PolicyNames {
		path := filepath.Join(project, name)
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		err := doc.DecodeFile(path, &file)
		if file.Doctor.Baseline != "" {
			file.Doctor.Baseline = workspace.Abs(project, file.Doctor.Baseline)
		}
		return file.Doctor, err
	}
	return Policy{}, nil
}

// Fails reports whether any finding is severe enough.
func (p Policy) Fails(found []doctor.Finding) bool {
	if p.FailOn == "" {
		return doctor.Fails(found)
	}
	return slices.ContainsFunc(found, func(f doctor.Finding) bool {
		return slices.Index(severities, f.Severity) >= slices.Index(severities, p.FailOn)
	})
}

// SetAside counts the findings that a report leaves out.
type SetAside struct {
	Ignored    int `json:"ignored"` // by the policy, or by a comment
	InBaseline int `json:"in_baseline"`
}

// Report is the findings on a project, each at one place, and what was set aside.
type Report struct {
	Left []doctor.Finding `json:"-"`
	SetAside

	project string
	lines   map[string][]string
}

// Sift sets aside the findings that the policy or a comment ignores, and then those in a baseline.
func (p Policy) Sift(project string, found []doctor.Finding, baseline Baseline) *Report {
	r := &Report{project: project, lines: map[string][]string{}}
	known := baseline.counts()
	for _, f := range found {
		if r.hasComment(f) || slices.ContainsFunc(p.Ignore, func(i Ignore) bool { return i.covers(f) }) {
			r.Ignored++
		} else if key := r.fingerprint(f); known[key] > 0 {
			known[key]--
			r.InBaseline++
		} else {
			r.Left = append(r.Left, f)
		}
	}
	return r
}

// line is the text at a line of a file, or nothing if there is no such line.
func (r *Report) line(file string, number int) string {
	lines, read := r.lines[file]
	if !read {
		path := workspace.Abs(r.project, file)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() { // a pipe would never end
			data, _ := doc.ReadFile(path)
			lines = strings.Split(doc.Text(data), "\n")
		}
		r.lines[file] = lines
	}
	if number < 1 || number > len(lines) {
		return ""
	}
	return strings.TrimSpace(lines[number-1])
}

var ignoreComment = regexp.MustCompile(`(?:#|//|/\*)\s*hooklab:ignore\s+([\w-]+(?:\s*,\s*[\w-]+)*)`)

// hasComment reports whether a comment names a finding's rule: at the end of its line, or alone on the line above.
// Nothing can stand above a #! line, so for that, and for a whole file, the second line serves.
func (r *Report) hasComment(f doctor.Finding) bool {
	names := func(number int, alone bool) bool {
		line := r.line(f.File, number)
		m := ignoreComment.FindStringSubmatch(line)
		return m != nil && (!alone || strings.HasPrefix(line, m[0])) &&
			slices.Contains(strings.Fields(strings.ReplaceAll(m[1], ",", " ")), f.Rule)
	}
	if f.Line <= 1 {
		return names(1, false) || names(2, true)
	}
	return names(f.Line, false) || names(f.Line-1, true)
}
