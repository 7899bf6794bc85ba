package playground_test

import (
	"os"
	"testing"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	st "hooklab/sessions/sessiontest"
)

func TestAWarmCopyIsReusedAndAlwaysFresh(t *testing.T) {
	t.Parallel()
	for name, open := range map[string]func(st.Files) playground.Project{
		"own": func(files st.Files) playground.Project {
			return playground.OfFolder(st.Project(t, files).Project(), nil)
		},
		"workspace": func(files st.Files) playground.Project {
			return playground.OfWorkspace("lab", labs.Workspace{Root: st.Project(t, files)}, agents.All[0])
		},
	} {
		p, cool := open(guarded(guard)).Warm()
		none := playground.Conditions{}
		first := fire(t, p, push, none)
		st.Same(t, name+": the second copy", fire(t, p, push, none).Project, first.Project)

		st.Sh(t, p.Site.Project, `git checkout -qb side; cat > .claude/hooks/guard.sh <<'END'
#!/bin/sh
mkdir lock && git branch --show-current && git tag once && git push -q origin once && cat src/a.txt && rm src/a.txt
END`)
		traces, err := grader.Each(t.Context(), make([]int, 3), func(int) (*sessions.Trace, error) { return p.Fire(t.Context(), push, "", none) })
		st.Must(t, err)
		for _, trace := range traces {
			st.Same(t, name+": the edited hook's output", printed(trace), "side\na")
			if f := trace.Steps[0]; len(f.Changes) != 1 || len(f.Pushes) != 1 {
				t.Errorf("%s: got %v and %v", name, f.Changes, f.Pushes)
			}
		}
		last := fire(t, p, push, none)
		cool()
		if _, err := os.Stat(last.Project); err == nil && last.Project != p.Site.Project {
			t.Errorf("%s: the copy is still there", name)
		}
		if _, err := p.Fire(t.Context(), push, "", none); err == nil {
			t.Errorf("%s: it fired after it was closed", name)
		}
	}
}

func TestABuiltInConfigurationCanBeWarm(t *testing.T) {
	t.Parallel()
	scene, err := labs.FindScene("t2")
	st.Must(t, err)
	p, cool := playground.OfScene(scene, scene.Configs[0], agents.All[0]).Warm()
	defer cool()
	c := playground.Conditions{Subfolder: p.SomeSubfolder()}
	st.Same(t, "the second copy", fire(t, p, push, c).Project, fire(t, p, push, c).Project)
}
