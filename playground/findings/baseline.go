package findings

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"strings"

	"hooklab/labs/store"
	"hooklab/playground/doctor"
	"hooklab/sessions/doc"
	"hooklab/sessions/workspace"
)

const baselineVersion = 1

// BaselineFile is what --write-baseline may replace. Settings end in .json too, so the name does not tell.
var BaselineFile = store.Export{Name: "a baseline", Example: "hooklab.baseline.json", Opening: "{\n  \"hooklab_baseline\""}

// Baseline is the findings that a team has accepted for now.
type Baseline struct {
	Version  int        `doc:"hooklab_baseline" json:"hooklab_baseline"`
	Findings []accepted `doc:"findings" json:"findings"`
}

// accepted is known by its fingerprint. The rest is for those who review the file.
type accepted struct {
	Rule        string `doc:"rule" json:"rule"`
	File        string `doc:"file" json:"file"`
	Fingerprint string `doc:"fingerprint" json:"fingerprint"`
}

// LoadBaseline reads a baseline. With no path, it gives an empty one.
func LoadBaseline(path string) (b Baseline, err error) {
	if path == "" {
		return b, nil
	}
	if err = doc.DecodeFile(path, &b); err == nil && b.Version != baselineVersion {
		err = fmt.Errorf("%s is not a baseline of version %d", path, baselineVersion)
	}
	if err != nil {
		return b, fmt.Errorf("%w; make a baseline with `hooklab doctor --write-baseline FILE`", err)
	}
	return b, nil
}

func (b Baseline) counts() map[string]int {
	counts := map[string]int{}
	for _, f := range b.Findings {
		counts[f.Fingerprint]++
	}
	return counts
}

// fingerprint knows a finding by what it is about and not by its line's number, so that it survives lines that move,
// new indents and reworded messages. In a file of settings it is about hooks, which a formatter may spread over lines.
func (r *Report) fingerprint(f doctor.Finding) string {
	var about []string
	for _, hook := range f.Hooks {
		if hook.File == f.File {
			about = append(about, hook.Event+" "+hook.Command)
		}
	}
	if about == nil {
		about = []string{strings.Join(strings.Fields(strings.TrimSuffix(r.line(f.File, f.Line), ",")), " ")}
	}
	slices.Sort(about)
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s %q %q", f.Rule, f.Severity, workspace.Shorten(f.File), about))
	return hex.EncodeToString(sum[:8])
}

// WriteBaseline accepts the findings that are left.
func (r *Report) WriteBaseline(path string) error {
	b := Baseline{Version: baselineVersion, Findings: []accepted{}}
	for _, f := range r.Left {
		b.Findings = append(b.Findings, accepted{f.Rule, workspace.Shorten(f.File), r.fingerprint(f)})
	}
	if err := BaselineFile.Write(path, func(w io.Writer) error { return doc.Encode(w, b) }); err != nil {
		return err
	}
	r.Left, r.InBaseline = nil, len(r.Left)
	return nil
}
