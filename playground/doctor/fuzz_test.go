package doctor_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"hooklab/playground/doctor"
	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/sessiontest"
)

// Whatever a hook holds, the doctor gives whole findings, and its repairs leave the configuration as valid JSON.
func FuzzRepairsKeepJSONValid(f *testing.F) {
	archive, err := txtar.ParseFile("testdata/cases/answers.txtar")
	sessiontest.Must(f, err)
	for i, section := range archive.Files {
		f.Add(uint16(i*37), string(section.Data))
	}
	f.Add(uint16(8), `cd $CLAUDE_PROJECT_DIR && ./a.sh "$1" || { echo "é \"no\""; exit 1; }`)
	f.Fuzz(func(t *testing.T, pick uint16, text string) {
		a := agents.All[int(pick)%len(agents.All)]
		moments := []hooks.Moment{hooks.BeforeTool, hooks.AfterTool, hooks.AtStop, hooks.AtStart}
		event, form := a.Profile().EventAt(moments[pick/4%4]).Name, []string{"cmd", "sh", "py", "js"}[pick/16%4]
		site := project(t, caseFiles(t, a, event, "-", form, strings.ReplaceAll(text, "+++", "")))
		found := doctor.Examine(site, a)
		for _, finding := range found {
			if finding.Line < 1 || finding.Message == "" || finding.Fix == "" {
				t.Errorf("incomplete: %+v", finding)
			}
		}
		for _, change := range mend(t, site, found).Changes {
			if _, err := doc.ParseJSON([]byte(change.After), doc.Strict); err != nil && filepath.Ext(change.File) == ".json" {
				t.Errorf("%v:\n%s", err, change.After)
			}
		}
	})
}
