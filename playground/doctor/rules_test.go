package doctor

import (
	"os"
	"strings"
	"testing"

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
