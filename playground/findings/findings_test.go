package findings

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"hooklab/playground/doctor"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

func TestEveryDocumentedRuleCanBeIgnored(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/doctor.md")
	st.Must(t, err)
	rows := regexp.MustCompile("(?m)^\\| (`[a-z]+-[a-z-]+`[^|]*)\\|").FindAllStringSubmatch(string(page), -1)
	st.Equal(t, "rules were found", len(rows) > 20, true)
	for _, row := range rows {
		for name := range strings.SplitSeq(row[1], ",") {
			st.Must(t, Ignore{Rule: strings.Trim(name, "` ")}.Validate())
		}
	}
}

func TestACommentSilencesOnlyItsOwnLineAndRules(t *testing.T) {
	t.Parallel()
	project := st.Project(t, st.Files{"g": strings.Join([]string{
		"#!/bin/sh",
		"# hooklab:ignore not-executable",
		"a # hooklab:ignore wrong-field, stop-loop for a reason",
		"b",
		"  // hooklab:ignore stop-loop",
		"c",
		"d # hooklab:ignore stop-loops",
	}, "\r\n")}).Project()
	for _, c := range []struct {
		rule          string
		line, ignored int
	}{
		{"not-executable", 0, 1}, {"not-executable", 1, 1}, {"stop-loop", 1, 0}, {"stop-loop", 3, 1}, {"wrong-field", 3, 1},
		{"stop-loop", 4, 0}, {"stop-loop", 6, 1}, {"wrong-field", 6, 0}, {"stop-loop", 7, 0}, {"stop-loop", 99, 0},
	} {
		r := Policy{}.Sift(project, []doctor.Finding{{Rule: c.rule, File: "g", Line: c.line}}, Baseline{})
		if r.Ignored != c.ignored {
			t.Errorf("%+v: %d ignored", c, r.Ignored)
		}
	}
}

func TestTheSARIFFitsItsSchema(t *testing.T) {
	t.Parallel()
	top := st.Project(t, st.Files{"api/a b#.sh": "exit 1\n"}).Project()
	path := filepath.Join(t.TempDir(), "out.json")
	write := func(found ...doctor.Finding) []*sarif.Result {
		r := Policy{}.Sift(filepath.Join(top, "api"), found, Baseline{})
		st.Must(t, r.WriteSARIF(path, "v1", []hooks.Unexamined{{File: "x.rb", Reason: "It is Ruby."}}))
		report, err := sarif.Open(path, sarif.WithStrictValidation())
		st.Must(t, err)
		st.Must(t, report.Validate())
		st.Equal(t, "notices", len(report.Runs[0].Invocations[0].ToolExecutionNotifications), 1)
		return report.Runs[0].Results
	}
	none := write()
	st.Equal(t, "a sound project has an empty list", none != nil && len(none) == 0, true)

	fault := doctor.Finding{Rule: "bad-answer", Severity: doctor.Error, File: "a b#.sh", Line: 1, Message: "It prints {0}.", Fix: "Do [not](x)."}
	results := write(fault, fault, doctor.Finding{Rule: "disabled", Severity: doctor.Note, File: "/etc/managed.json", Message: "Off."})
	uri := func(i int) string { return *results[i].Locations[0].PhysicalLocation.ArtifactLocation.URI }
	st.Equal(t, "addresses", [2]string{uri(0), uri(2)}, [2]string{"api/a%20b%23.sh", "file:///etc/managed.json"})
	st.Equal(t, "message", *results[0].Message.Text, "It prints {{0}}. Do [not] (x).")
	st.Equal(t, "rules", [3]int{results[0].RuleIndex, results[1].RuleIndex, results[2].RuleIndex}, [3]int{0, 0, 1})
	st.Equal(t, "twins are told apart", results[0].PartialFingerprints["hooklab/v1"] != results[1].PartialFingerprints["hooklab/v1"], true)
}
