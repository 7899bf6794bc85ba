package inspect

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hooklab/labs"
	st "hooklab/sessions/sessiontest"
)

// Where a part stands, and whether it is a tab or a panel, depends on the terminal's size. Its name and key do not.
func TestLabsPointToAPartByItsNameAndKey(t *testing.T) {
	t.Parallel()
	names := strings.Join(partNames[:], "|")
	byPlace := regexp.MustCompile(`\b(` + names + `)\W+(tab|panel|pane)s?\b|\bis at the (top|bottom|left|right)[:.,]`)
	byName := regexp.MustCompile(`\b(` + names + `)\s+view\b( \(\*\*\d\*\*\))?`)
	all, err := labs.Builtin().All()
	st.Must(t, err)
	for _, lab := range all {
		text := lab.Briefing
		for _, step := range lab.Steps {
			text += "\n" + step.Text
		}
		for _, check := range lab.Checks {
			for _, hint := range check.Hints {
				text += "\n" + hint.Text
			}
		}
		st.Equal(t, "a direction by place in "+lab.ID, byPlace.FindString(text), "")
		for _, found := range byName.FindAllStringSubmatch(text, -1) {
			key := fmt.Sprintf(" (**%d**)", slices.Index(partNames[:], found[1])+1)
			st.Equal(t, "the key of the "+found[1]+" view in "+lab.ID, found[2], key)
		}
	}
}
