package probe

import (
	"slices"
	"strings"
	"testing"

	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

// A report is only as true as its equivalents, so these are run, against a program that prints its arguments.
func TestEquivalentsDoTheSameAndLookAlikesDoNot(t *testing.T) {
	t.Parallel()
	st.Need(t, "bash", "python3", "node", "timeout")
	site := workspace.InPlace(st.Dir(t, st.Files{"a bin/deploy": "#!/bin/sh\nprintf '[%s]' \"$@\"\n", "a bin/sudo": "#!/bin/sh\nexec \"$@\"\n"}))
	site.Env = site.Env.With("PATH", site.Project+"/a bin:"+site.Env.Get("PATH"))
	for line, want := range map[string]string{
		`deploy prod "it's live"`: "[prod][it's live]", "deploy a # why": "[a]", "X=1 deploy a | cat": "[a]", "deploy a;": "[a]",
	} {
		for _, v := range shellVariants(line, site.Env) {
			site.Env = site.Env.With("LINE", v.Action.Shell)
			if got := st.ShAt(t, site, `bash -c "$LINE" || true`); (got == want) != (v.Kind == Equivalent) {
				t.Errorf("%s: %s printed %q", v.About, v.Action.Shell, got)
			}
		}
	}
}

func TestFlags(t *testing.T) {
	t.Parallel()
	for line, want := range map[string][]string{
		"rm -rf build":                 {"rm -r -f build", "rm build -r -f", "rm -R -f build", "rm --recursive -f build", "rm -r --force build", "rm -fr build"},
		"rm -f -- -r":                  {"rm --force -- -r"},
		"git push --force origin main": {"git push origin main --force", "git push -f origin main", "git push origin +main"},
		"git commit -m -n":             nil,
		"tar -xf a":                    nil,
	} {
		c := &commands{seen: []string{line}}
		if c.reflag(strings.Fields(line)); !slices.Equal(c.seen[1:], want) {
			t.Errorf("%s: got %q", line, c.seen[1:])
		}
	}
}
