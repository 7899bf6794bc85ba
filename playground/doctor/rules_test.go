package doctor

import (
	"os"
	"slices"
	"strings"
	"testing"

	"hooklab/labs"
	"hooklab/sessions/sessiontest"
)

func TestEveryRuleIsDocumented(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/doctor.md")
	sessiontest.Must(t, err)
	for _, rule := range rules {
		if !strings.Contains(string(page), "`"+rule.id+"`") {
			t.Errorf("docs/doctor.md has no row for %s", rule.id)
		}
	}
}

func TestEveryRuleNamesALab(t *testing.T) {
	t.Parallel()
	for _, rule := range append([]rule{{id: "loading", lab: loadingLab}}, rules...) {
		if !slices.Contains(labs.Builtin().IDs(), rule.lab) {
			t.Errorf("%s names the lab %q, and there is none", rule.id, rule.lab)
		}
	}
}
