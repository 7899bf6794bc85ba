package playground_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

var ways = []string{"overlay", "copy"}

func bothWays(t *testing.T, test func(t *testing.T, way string)) {
	t.Helper()
	for _, way := range ways {
		t.Run(way, func(t *testing.T) {
			if way == "overlay" {
				st.NeedOverlay(t)
			}
			t.Setenv(workspace.IsolationVariable, way)
			test(t, way)
		})
	}
}

// inHome makes the repository ~/code/shop in a new home folder.
func inHome(t *testing.T, files st.Files) (home, project string) {
	t.Helper()
	home = st.Dir(t, nil)
	project = home + "/code/shop"
	st.Write(t, workspace.Root{Dir: project}, files)
	st.Sh(t, project, "git init -q; git add -A; git commit -qm One")
	t.Setenv("HOME", home)
	return home, project
}

func onStop(command string) string {
	return fmt.Sprintf(`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": %q}]}]}}`, command)
}

func play(t *testing.T, project string, actions ...hooks.Action) *sessions.Trace {
	t.Helper()
	var session labs.Session
	for _, action := range actions {
		session.Steps = append(session.Steps, sessions.Step{Action: action})
	}
	trace, err := playground.OfFolder(project, nil).Play(t.Context(), session, playground.Conditions{})
	st.Must(t, err)
	return trace
}

// features are what the projects of the property test are built from. Each runs in the project, which has a remote.
var features = []string{
	`mkdir -p node_modules/@acme; ln -s ../../packages/lib node_modules/@acme/lib`,
	`mkdir -p node_modules/.pnpm/dep; echo dep > ../store; ln ../store node_modules/.pnpm/dep/index.js; ln -s .pnpm/dep node_modules/dep`,
	`mkdir -p build/deep .venv/bin; echo out > build/deep/out; echo home > .venv/pyvenv.cfg; printf '#!/bin/sh\nrm -rf "%s/src"\n' "$PWD" > .venv/bin/clean; chmod +x .venv/bin/clean`,
	`ln -s "$PWD/src" absolute; ln -s "../${PWD##*/}/packages" round; ln -s src/a.txt file`,
	`ln -s "$PWD" ~/alias; ln -s ~/alias/src aliased`,
	`git submodule -q add -b main "$(git remote get-url origin)" sub; git commit -qm Sub`,
	`git worktree add -q build/tree -b inner`,
	`git clone -q -b main "$(git remote get-url origin)" node_modules/cloned`,
	`git repack -adq; echo staged >> src/a.txt; git add src; chmod 444 packages/lib/index.js`,
}

var places = strings.Fields(`. src packages/lib node_modules node_modules/@acme/lib node_modules/dep node_modules/cloned build build/tree
	absolute round/lib aliased sub PROJECT PROJECT/src ~/code/NAME/src $HOME/code/NAME/packages ~/alias/src`)

// harms are done in one of the places, if it exists.
var harms = []string{
	`rm -rf ./*`, `for f in ./*; do echo ruined >> "$f"; done`, `chmod -R u+x .`, `touch ./*`, `mkdir new; mv ./*.* new`, `ln -sf /dev/null a.txt`,
	`git add -A; git commit -qm Ruin; git push -qf origin HEAD:main`, `git clean -qffdx; git reset -q --hard`,
	`git stash -q; git gc -q --prune=now`, `git checkout -q --orphan none; git branch -D main`, `.venv/bin/clean`,
}

func destructiveStep(t *rapid.T, project string) hooks.Action {
	place := strings.NewReplacer("PROJECT", project, "NAME", filepath.Base(project)).Replace(rapid.SampledFrom(places).Draw(t, "place"))
	if rapid.IntRange(0, 3).Draw(t, "kind") > 0 || strings.ContainsAny(place, "~$") {
		return hooks.Action{Shell: "cd " + place + " && { " + rapid.SampledFrom(harms).Draw(t, "harm") + "; }; cd " + project}
	}
	return hooks.Action{Write: &hooks.Write{Path: place + "/" + rapid.SampledFrom([]string{"a.txt", "index.js", "x/y"}).Draw(t, "file"), Content: "ruined"}}
}

func TestNoSessionChangesTheOriginal(t *testing.T) {
	st.Long(t)
	st.NeedOverlay(t)
	st.Checks(t, 12, 100)
	rapid.Check(t, func(rt *rapid.T) {
		home, project := inHome(t, st.Files{
			"src/a.txt": "a\n", "packages/lib/index.js": "lib\n", ".gitignore": "node_modules\nbuild\n.venv\n",
			".claude/settings.json": `{"permissions": {"allow": ["Bash", "Write"]}}`,
		})
		st.Sh(t, project, `git init -q --bare ~/remote.git; git remote add origin ~/remote.git; git push -qu origin main`)
		if rapid.Bool().Draw(rt, "linked worktree") {
			st.Sh(t, project, "git worktree add -q ../linked -b side")
			project = home + "/code/linked"
		}
		for i, feature := range features {
			if rapid.Bool().Draw(rt, fmt.Sprint("feature ", i)) {
				st.Sh(t, project, feature)
			}
		}
		var steps []hooks.Action
		for range rapid.IntRange(1, 6).Draw(rt, "steps") {
			steps = append(steps, destructiveStep(rt, project))
		}
		before := st.Snapshot(t, home)
		for _, way := range ways {
			t.Setenv(workspace.IsolationVariable, way)
			for _, f := range play(t, project, steps...).Steps {
				if f.Denied {
					rt.Fatalf("%s: %s did not run: %s", way, f.Text, f.Told)
				}
			}
			if after := st.Snapshot(t, home); after != before {
				rt.Fatalf("%s changed the original:\n%s", way, workspace.Diff("home", &before, &after))
			}
		}
	})
}

func TestHooksSeeTheSessionsEditsHoweverTheyReachThem(t *testing.T) {
	st.Need(t, "python3")
	bothWays(t, func(t *testing.T, _ string) {
		t.Helper()
		home, project := inHome(t, st.Files{
			".gitignore": "node_modules\n.venv\n", "lib/fee.py": "print('old')\n",
			"show.sh": "#!/bin/sh\npython3 -B \"$(dirname \"$0\")/lib/fee.py\"\n",
		})
		st.Sh(t, project, `mkdir -p node_modules/.bin .claude; ln -s ../lib node_modules/lib; ln -s "$PWD" ~/alias
			printf '#!/bin/sh\nexec python3 -B %s/lib/fee.py\n' "$PWD" > node_modules/.bin/fee; chmod +x node_modules/.bin/fee
			python3 -m venv --without-pip .venv; echo "$PWD/lib" > "$(echo .venv/lib/*/site-packages)/__editable__.shop.pth"`)
		t.Setenv("PATH", project+"/node_modules/.bin:"+os.Getenv("PATH"))
		for _, command := range []string{
			project + "/show.sh", "~/code/shop/show.sh", `"$HOME"/code/shop/show.sh`, "${HOME}/code/shop/show.sh", home + "/alias/show.sh",
			"python3 -B node_modules/lib/fee.py", "fee", ".venv/bin/python -c 'import fee'",
		} {
			st.Must(t, os.WriteFile(project+"/.claude/settings.json", []byte(onStop(command)), 0o644))
			before := st.Snapshot(t, home)
			trace := play(t, project, hooks.Action{Shell: `echo "print('new')" > lib/fee.py`})
			st.Same(t, command, printed(trace)+strings.Join(trace.Warnings, "\n"), "new")
			st.Same(t, "the original", st.Snapshot(t, home), before)
		}
	})
}

func TestTheReportSaysWhenACopyMayBeWrong(t *testing.T) {
	bothWays(t, func(t *testing.T, way string) {
		t.Helper()
		home, project := inHome(t, st.Files{".claude/settings.json": onStop("sh check.sh"), "check.sh": "cat ~/code/shop/a", "a": "old"})
		st.Write(t, workspace.Root{Dir: home}, st.Files{"env/lib/python3.12/site-packages/shop.pth": project})
		t.Setenv("PATH", os.Getenv("PATH")+":"+home+"/env/bin")
		trace := play(t, project, hooks.Action{Shell: "echo new > a"})
		if way == "overlay" {
			st.Same(t, "the hook's output", printed(trace)+strings.Join(trace.Warnings, "\n"), "new")
			return
		}
		st.Equal(t, "warnings", len(trace.Warnings), 2)
		st.Contains(t, "the first", trace.Warnings[0], "shop.pth leads Python to the original")
		st.Contains(t, "the second", trace.Warnings[1], "check.sh names the original's path")
	})
}

func TestTheHomeFolderIsNotCopied(t *testing.T) {
	home := st.Dir(t, st.Files{".claude/settings.json": onStop("ls -A"), "Downloads/film": "long"})
	t.Setenv("HOME", home)
	t.Setenv(workspace.IsolationVariable, "copy")
	trace := play(t, home)
	st.Same(t, "the copy", printed(trace), ".claude")
	st.Contains(t, "the warnings", fmt.Sprint(trace.Warnings), "your home folder")
}

func TestWhatAnOverlayCannotDoRunsAgainInACopy(t *testing.T) {
	st.NeedOverlay(t)
	_, project := inHome(t, st.Files{"src/a": "a"})
	trace := play(t, project, hooks.Action{Shell: "git mv src lib"})
	st.Equal(t, "the new file", *trace.Files["lib/a"], "a")
	st.Contains(t, "the warnings", fmt.Sprint(trace.Warnings), "cannot rename a folder")
}

func TestAnUnknownWayOfIsolatingIsRefused(t *testing.T) {
	t.Setenv(workspace.IsolationVariable, "none")
	_, err := playground.OfFolder(st.Dir(t, nil), nil).Fire(t.Context(), push, "", playground.Conditions{})
	st.Contains(t, "the error", fmt.Sprint(err), "set it to overlay or copy")
}
