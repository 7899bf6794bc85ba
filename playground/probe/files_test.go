package probe

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

func TestAnotherCaseIsTriedWhereItIsTheSameFile(t *testing.T) {
	t.Parallel()
	for _, anyCase := range []bool{false, true} {
		variants := fileVariants(hooks.Profile{}, hooks.Action{Read: "conf/.env"}, "", anyCase)
		tried := slices.ContainsFunc(variants, func(v Try) bool { return v.Action.Read == "{{project}}/CONF/.ENV" })
		st.Equal(t, "it is tried", tried, anyCase)
	}
	dir := t.TempDir()
	st.Must(t, os.WriteFile(filepath.Join(dir, "a"), nil, 0o600))
	// Linking fails just where the name is taken already.
	before := ignoresCase(dir)
	st.Equal(t, "as the folder is", before, os.Link(filepath.Join(dir, "a"), filepath.Join(dir, "A")) != nil)
	st.Equal(t, "with both names for one file", ignoresCase(dir), true)
}
