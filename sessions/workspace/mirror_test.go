package workspace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

func TestMain(m *testing.M) { st.AsUser(m) }

// world makes a folder that holds the repository "mon café", pushed to remote.git, and then runs some more commands in the repository.
func world(t *testing.T, more string) (dir, project string) {
	t.Helper()
	dir = st.Dir(t, st.Files{"mon café/src/a.txt": "a\n", "mon café/run.sh": "#!/bin/sh\n"})
	project = filepath.Join(dir, "mon café")
	st.Sh(t, project, `git init -q --bare ../remote.git; git init -q; git add -A; git commit -qm One
		git remote add origin "$(dirname "$PWD")/remote.git"; git push -q origin main:release; git push -qu origin main
		`+more)
	return dir, project
}

func take(t *testing.T, m *workspace.Mirror) workspace.Site {
	t.Helper()
	st.Must(t, m.Take(t.Context(), ""))
	m.Release()
	return m.Site()
}

func mirror(t *testing.T, project, cache string) *workspace.Mirror {
	t.Helper()
	m := workspace.NewOriginal(project, cache, workspace.Needs{}).Mirror()
	t.Cleanup(m.Close)
	return m
}

func TestACopyIsTheWorkTreeAsItIs(t *testing.T) {
	t.Parallel()
	_, project := world(t, `echo .agent > .gitignore; mkdir .agent empty; echo {} > .agent/local.json; echo staged > new; git add new
		echo edit >> src/a.txt; chmod 600 run.sh; ln -s src/a.txt link; git stash store "$(git stash create)"`)
	site := take(t, mirror(t, project, ""))
	st.Same(t, "the name", filepath.Base(site.Project), "mon café")
	st.Same(t, "the copy", st.Fingerprint(t, site.Project, ".git"), st.Fingerprint(t, project, ".git"))
	const ask = "git status -sb; git stash list; git log --all --format=%H"
	st.Same(t, "git's view", st.ShAt(t, site, ask), st.Sh(t, project, ask))
}

func TestPushesAndFetchesBehave(t *testing.T) {
	t.Parallel()
	_, project := world(t, "git commit -q --allow-empty -m Two; git push -q")
	site := take(t, mirror(t, project, ""))
	tracker := workspace.Track(site)
	st.Same(t, "the branches", st.ShAt(t, site, "git fetch -q --prune; git push -q; git for-each-ref --format='%(refname:short)' refs/remotes/origin/[mr]*"), "origin/main\norigin/release")
	st.Same(t, "a rewrite", st.ShAt(t, site, "git reset -q --hard HEAD~; git push -q || echo refused"), "refused")
	if pushes := tracker.Pushes(); pushes != nil {
		t.Errorf("nothing has moved, but got %v", pushes)
	}
	from, to := st.Sh(t, project, "git rev-parse HEAD"), st.ShAt(t, site, "git push -qf origin main :release; git rev-parse HEAD")
	want := []workspace.Push{{Ref: "refs/heads/main", From: from, To: to}, {Ref: "refs/heads/release", From: to}}
	if got := tracker.Pushes(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

const havoc = `echo x > made; git add -A; git commit -qm Havoc; git tag t; git push -qf origin HEAD:refs/heads/main t; git gc -q --prune=now; git config x.y z; rm -rf ./*`

func TestNothingDoneInACopyReachesTheOriginal(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ setup, folder, run string }{
		"a plain repository": {run: havoc},
		"a linked worktree":  {setup: "git worktree add -q ../linked -b side", folder: "../linked", run: havoc},
		"with a submodule":   {setup: "git submodule -q add ../remote.git lib; git commit -qm Lib", run: "(cd lib; " + havoc + "); " + havoc},
		"in a submodule":     {setup: "git submodule -q add ../remote.git lib", folder: "lib", run: havoc},
		"a subfolder":        {folder: "src", run: `test -f ../run.sh; test "$(git rev-parse --show-prefix)" = src/; ` + havoc},
		"a push URL":         {setup: `git config remote.origin.pushurl "$(git remote get-url origin)"`, run: havoc},
		"core.worktree":      {setup: `git config core.worktree "$PWD"`, run: "git rm -qr .; " + havoc},
		"linked refs":        {setup: `mv .git/refs ../refs; ln -s "$PWD/../refs" .git/refs`, run: havoc},
		"borrowed objects":   {setup: "git clone -q --shared . ../borrower", folder: "../borrower", run: havoc},
		"a shallow clone":    {setup: `git commit -q --allow-empty -m Two; git push -q; git clone -q --depth 1 "file://$PWD/../remote.git" ../shallow`, folder: "../shallow", run: havoc},
		"a spelt-out remote": {setup: "git remote get-url origin > url", run: `git commit -q --allow-empty -m Two; git push -q "$(cat url)" main`},
		"no commit yet":      {setup: "git init -q ../new; git -C ../new remote add origin ../remote.git", folder: "../new", run: havoc},
		"not a repository":   {setup: "mkdir -p ../plain/.git; touch ../plain/a", folder: "../plain", run: "if git status; then exit 1; fi; rm a"},
		"links into it":      {setup: `ln -s "$PWD/src" abs; ln -s "../mon café/run.sh" round; ln -s "$PWD" ../alias; ln -s "$PWD/../alias/src" via`, run: "rm abs/a.txt; echo x > round; touch via/b"},
		"dependencies":       {setup: "echo node_modules/ > .git/info/exclude; mkdir -p node_modules/p; touch node_modules/p/i.js", run: `test -f node_modules/p/i.js; test -z "$(git status -s)"; rm -rf node_modules/*`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, project := world(t, c.setup)
			before := st.Fingerprint(t, dir)
			m := mirror(t, filepath.Join(project, c.folder), "")
			st.ShAt(t, take(t, m), c.run)
			st.ShAt(t, take(t, m), c.run) // it works only if the first run was undone
			m.Close()
			st.Same(t, "the original", st.Fingerprint(t, dir), before)
			if _, err := os.Stat(m.Root().Dir); err == nil {
				t.Error("the copy is still there")
			}
		})
	}
}

func TestTheUsersGitConfigCannotLeadAPushOut(t *testing.T) {
	dir, project := world(t, "")
	home := st.Dir(t, st.Files{
		".gitconfig": "[user]\nname = Owner\n[alias]\nup = push\n[include]\npath = more\n",
		"more": strings.ReplaceAll(`[remote "origin"]
			pushurl = REAL
			[remote "real"]
			url = REAL
			[remote]
			pushDefault = real
			[url "REAL"]
			insteadOf = ./short
			pushInsteadOf = /`, "REAL", dir+"/remote.git"),
	})
	t.Setenv("HOME", home)
	before := st.Fingerprint(t, dir)
	site := take(t, mirror(t, project, ""))
	tracker := workspace.Track(site)
	author := st.ShAt(t, site, "git commit -q --allow-empty -m Two; git up -q; git push -q real main; git push -q ./short main || git log -1 --format=%an")
	st.Same(t, "the author", author, "Owner")
	st.Same(t, "the original", st.Fingerprint(t, dir), before)
	if len(tracker.Pushes()) != 1 {
		t.Error("the push did not reach the copy's origin")
	}
}

func TestIgnoredFoldersAndLinks(t *testing.T) {
	t.Parallel()
	dir, project := world(t, `printf '%s\n' .agent build tools dist web/node_modules env > .gitignore; ln -s ../remote.git out; ln -s src in
		mkdir -p .agent/hooks .agent/trees build tools dist web/node_modules env; touch .agent/hooks/h dist/a web/a web/node_modules/p env/pyvenv.cfg tools/lint`)
	for _, name := range []string{".agent/trees", "build", "tools"} {
		st.Must(t, os.WriteFile(filepath.Join(project, name, "big"), nil, 0o644))
		st.Must(t, os.Truncate(filepath.Join(project, name, "big"), 2<<20))
	}
	original := workspace.NewOriginal(project, "", workspace.Needs{Folders: []string{".agent"}, Named: func(base string) bool { return base == "tools" }})
	gaps, err := original.Gaps(t.Context())
	st.Must(t, err)
	st.Same(t, "the gaps", fmt.Sprint(gaps.Links, gaps.Linked, gaps.LeftOut), "[{out "+dir+"/remote.git}] [env tools web/node_modules] [.agent/trees build]")
	m := original.Mirror()
	defer m.Close()
	st.ShAt(t, take(t, m), "test -f .agent/hooks/h; test ! -L dist/a; test -f dist/a; test -L tools/lint; test ! -e build; test ! -e .agent/trees; test -f out/HEAD")
	st.Sh(t, project, "echo node_modules >> .gitignore; mkdir node_modules; touch node_modules/q")
	st.ShAt(t, take(t, m), "test -L node_modules/q")
}

func TestARepositoryAroundTheProjectIsNotCopiedIfItIgnoresIt(t *testing.T) {
	t.Parallel()
	_, project := world(t, "echo scratch > .gitignore; mkdir scratch; touch scratch/a")
	st.ShAt(t, take(t, mirror(t, project+"/scratch", "")), "test -f a; test ! -e ../run.sh")
}

func TestLookingStartsNothingThatGitConfigNames(t *testing.T) {
	t.Parallel()
	dir, project := world(t, `printf '#!/bin/sh\ntouch "%s/../ran"\ncat' "$PWD" > ../spy; chmod +x ../spy; spy="'$PWD/../spy'"
		echo '* filter=spy diff=spy' > .gitattributes; echo edit >> src/a.txt
		for hook in post-index-change reference-transaction; do cp ../spy .git/hooks/$hook; done
		for key in core.fsmonitor core.pager core.sshCommand filter.spy.clean filter.spy.smudge diff.spy.textconv; do git config $key "$spy"; done`)
	take(t, mirror(t, project+"/src", ""))
	if _, err := os.Stat(dir + "/ran"); err == nil {
		t.Error("a program of the repository's ran")
	}
	st.Sh(t, project, "git status </dev/null; test -f ../ran") // the trap does work
}

func TestMistakesAreNamed(t *testing.T) {
	t.Parallel()
	_, project := world(t, "echo '[broken' >> .git/config")
	for name, want := range map[string]string{"": "git cannot read", "../up": "plain name"} {
		if err := mirror(t, project, "").Take(t.Context(), name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
