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

func take(t *testing.T, v *workspace.View) workspace.Site {
	t.Helper()
	st.Must(t, v.Take(t.Context(), ""))
	v.Release()
	return v.Site()
}

// mirror is a view that is a copy.
func mirror(t *testing.T, project, cache string) *workspace.View {
	t.Helper()
	v := workspace.NewOriginal(project, cache, workspace.Needs{}).UseCopies().View()
	t.Cleanup(v.Close)
	return v
}

func overlay(t *testing.T, project, _ string) *workspace.View {
	t.Helper()
	st.NeedOverlay(t)
	original := workspace.NewOriginal(project, "", workspace.Needs{})
	if why, _ := original.WhyCopy(t.Context()); why != "" {
		t.Fatal("it is copied, because " + why)
	}
	v := original.View()
	t.Cleanup(v.Close)
	return v
}

type isolate func(t *testing.T, project, cache string) *workspace.View

// bothWays runs a test under an overlay, and in a copy.
func bothWays(t *testing.T, test func(t *testing.T, view isolate)) {
	t.Helper()
	for name, view := range map[string]isolate{"overlay": overlay, "copy": mirror} {
		t.Run(name, func(t *testing.T) { test(t, view) })
	}
}

func TestAViewIsTheWorkTreeAsItIs(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, view isolate) {
		t.Helper()
		_, project := world(t, `echo .agent > .gitignore; mkdir .agent empty; echo {} > .agent/local.json; echo staged > new; git add new
		echo edit >> src/a.txt; chmod 600 run.sh; ln -s src/a.txt link; git stash store "$(git stash create)"`)
		site := take(t, view(t, project, ""))
		st.Same(t, "the name", filepath.Base(site.Project), "mon café")
		const ask = "ls -ld . | cut -c1-10; ls -lA run.sh link .agent; ls -AR empty src; cat new src/a.txt; git status -sb; git stash list; git log --all --format=%H"
		st.Same(t, "git's view", st.ShAt(t, site, ask), st.Sh(t, project, ask))
	})
}

func TestPushesAndFetchesBehave(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, view isolate) {
		t.Helper()
		_, project := world(t, "git commit -q --allow-empty -m Two; git push -q")
		site := take(t, view(t, project, ""))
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
	})
}

const havoc = `echo x > made; git add -A; git commit -qm Havoc; git tag t; git push -qf origin HEAD:refs/heads/main t; git gc -q --prune=now; git config x.y z; rm -rf ./*`

func TestNothingDoneInAViewReachesTheOriginal(t *testing.T) {
	st.Long(t)
	t.Parallel()
	bothWays(t, func(t *testing.T, view isolate) {
		t.Helper()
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
			"dependencies":       {setup: "echo node_modules/ > .git/info/exclude; mkdir -p node_modules/p; touch node_modules/p/i.js", run: `test -f node_modules/p/i.js; test -z "$(git status -s)"; echo x > node_modules/p/i.js; rm -rf node_modules/*`},
			"a workspace":        {setup: "echo node_modules > .git/info/exclude; mkdir node_modules; ln -s ../src node_modules/app", run: "echo b > src/a.txt; grep b node_modules/app/a.txt; rm -r node_modules/*/a.txt"},
			"its full path":      {run: `echo b > src/a.txt; grep b "PROJECT/src/a.txt"; rm "PROJECT/run.sh"`},
			"an alias of it":     {setup: `ln -s "$PWD" ../alias`, run: "rm WORLD/alias/run.sh; test ! -e run.sh"},
			"a link around it":   {setup: `ln -s .. up; mkdir ../global; ln -s "$PWD" ../global/app; ln -s ../global g`, run: "rm -f up/mon*/run.sh g/app/src/a.txt"},
			"an inner clone":     {setup: "echo lib > .git/info/exclude; git clone -q -b main ../remote.git lib", run: "cd lib; " + havoc},
			"an inner worktree":  {setup: "echo w > .git/info/exclude; git worktree add -q w -b side", run: "cd w; " + havoc},
			"another worktree":   {setup: "git worktree add -q ../linked -b side", run: "git worktree remove --force linked || true"},
			"an object it has":   {setup: "git repack -adq; git commit -q --allow-empty -m Two", run: "git hash-object -w run.sh; git cat-file commit HEAD | git hash-object -t commit -w --stdin"},
			"a stub repository":  {setup: "mkdir -p a/.git b/.git/objects b/.git/refs; echo 'ref: refs/heads/main' > a/.git/HEAD; echo junk > b/.git/HEAD", run: "rm -r a b"},
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				dir, project := world(t, c.setup)
				before := st.Snapshot(t, dir)
				m := view(t, filepath.Join(project, c.folder), "")
				run := strings.NewReplacer("PROJECT", project, "WORLD", dir).Replace(c.run)
				st.ShAt(t, take(t, m), run)
				st.ShAt(t, take(t, m), run) // it works only if the first run was undone
				m.Close()
				st.Same(t, "the original", st.Snapshot(t, dir), before)
				if _, err := os.Stat(m.Root().Dir); err == nil {
					t.Error("the copy is still there")
				}
			})
		}
	})
}

func TestTheUsersGitConfigCannotLeadAPushOut(t *testing.T) {
	bothWays(t, func(t *testing.T, view isolate) {
		t.Helper()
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
		before := st.Snapshot(t, dir)
		site := take(t, view(t, project, ""))
		tracker := workspace.Track(site)
		author := st.ShAt(t, site, "git commit -q --allow-empty -m Two; git up -q; git push -q real main; git push -q ./short main || git log -1 --format=%an")
		st.Same(t, "the author", author, "Owner")
		st.Same(t, "the original", st.Snapshot(t, dir), before)
		if len(tracker.Pushes()) != 1 {
			t.Error("the push did not reach the copy's origin")
		}
	})
}

func TestIgnoredFoldersAndLinks(t *testing.T) {
	t.Parallel()
	dir, project := world(t, `printf '%s\n' .agent build tools dist web/node_modules env > .gitignore; ln -s ../remote.git out; ln -s src in
		mkdir -p .agent/hooks .agent/trees build tools dist web/node_modules env; touch .agent/hooks/h dist/a web/a web/node_modules/p env/pyvenv.cfg tools/lint`)
	for _, name := range []string{".agent/trees", "build", "tools"} {
		st.Must(t, os.WriteFile(filepath.Join(project, name, "big"), nil, 0o644))
		st.Must(t, os.Truncate(filepath.Join(project, name, "big"), 2<<20))
	}
	original := workspace.NewOriginal(project, "", workspace.Needs{Folders: []string{".agent"}, Named: func(base string) bool { return base == "tools" }}).UseCopies()
	gaps, err := original.Gaps(t.Context())
	st.Must(t, err)
	st.Same(t, "the links", fmt.Sprint(gaps.Links), "[{out "+dir+"/remote.git}]")
	st.Equal(t, "warnings", len(gaps.Warnings), 2)
	st.Contains(t, "the first", gaps.Warnings[0], "goes without .agent/trees")
	st.Contains(t, "the second", gaps.Warnings[1], "goes without build")
	m := original.View()
	defer m.Close()
	st.ShAt(t, take(t, m), "test -f .agent/hooks/h; test -f dist/a; test -f tools/lint; test -f web/node_modules/p; test ! -e build; test ! -e .agent/trees; test -f out/HEAD")
	st.Sh(t, project, "echo node_modules >> .gitignore; mkdir node_modules; touch node_modules/q")
	st.ShAt(t, take(t, m), "test -f node_modules/q; test ! -L node_modules/q")
}

func TestARepositoryAroundTheProjectIsNotCopiedIfItIgnoresIt(t *testing.T) {
	t.Parallel()
	_, project := world(t, "echo scratch > .gitignore; mkdir scratch; touch scratch/a")
	st.ShAt(t, take(t, mirror(t, project+"/scratch", "")), "test -f a; test ! -e ../run.sh")
}

func TestLookingStartsNothingThatGitConfigNames(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, view isolate) {
		t.Helper()
		dir, project := world(t, `printf '#!/bin/sh\ntouch "%s/../ran"\ncat' "$PWD" > ../spy; chmod +x ../spy; spy="'$PWD/../spy'"
		echo '* filter=spy diff=spy' > .gitattributes; echo edit >> src/a.txt
		for hook in post-index-change reference-transaction; do cp ../spy .git/hooks/$hook; done
		for key in core.fsmonitor core.pager core.sshCommand filter.spy.clean filter.spy.smudge diff.spy.textconv; do git config $key "$spy"; done`)
		take(t, view(t, project+"/src", ""))
		if _, err := os.Stat(dir + "/ran"); err == nil {
			t.Error("a program of the repository's ran")
		}
		st.Sh(t, project, "git status </dev/null; test -f ../ran") // the trap does work
	})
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

func TestALinkedWorktreeStaysOne(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, view isolate) {
		t.Helper()
		// Git has had reftable since 2.45. An older one refuses the option, and makes the usual kind.
		for _, init := range []string{"git init -q", "git init -q --ref-format=reftable 2>/dev/null || git init -q"} {
			dir := st.Dir(t, st.Files{"main/a": ""})
			st.Sh(t, dir+"/main", init+`
				git add a; git commit -qm A; git worktree add -q ../w -b w; cd ../w; touch b; git add b; git commit -qm B`)
			v := view(t, dir+"/w", "")
			site := take(t, v)
			st.Must(t, v.Root().Repo().Checkout(t.Context()))
			const ask = `git branch --show-current; ls; test "$(git rev-parse --git-dir)" != "$(git rev-parse --git-common-dir)"`
			st.Same(t, init, st.ShAt(t, site, ask), "w\na\nb")
		}
	})
}

func TestAFreshCheckoutEntersSubmodules(t *testing.T) {
	t.Parallel()
	bothWays(t, func(t *testing.T, view isolate) {
		t.Helper()
		_, project := world(t, `git submodule -q add -b main ../remote.git lib; git commit -qm Lib
			cd lib; touch later; git add later; git commit -qm Later; echo edit >> run.sh; touch new`)
		v := view(t, project, "")
		site := take(t, v)
		st.Must(t, v.Root().Repo().Checkout(t.Context()))
		st.Same(t, "the submodule", st.ShAt(t, site, "git status -s; ls lib; cat lib/run.sh"), "run.sh\nsrc\n#!/bin/sh")
	})
}

func TestLargeFilesStayWhole(t *testing.T) {
	t.Parallel()
	st.Need(t, "git-lfs")
	bothWays(t, func(t *testing.T, view isolate) {
		t.Helper()
		dir, project := world(t, `git lfs install --local >/dev/null; git lfs track '*.bin' >/dev/null
			seq 2000 > a.bin; git add -A; git commit -qm Large; echo edit > a.bin`)
		before := st.Snapshot(t, dir)
		v := view(t, project, "")
		site := take(t, v)
		st.Must(t, v.Root().Repo().Checkout(t.Context()))
		st.Same(t, "the file", st.ShAt(t, site, "touch a.bin; git status -s; tail -1 a.bin; seq 9 > b.bin; git add b.bin"), "2000")
		st.Same(t, "the original", st.Snapshot(t, dir), before)
	})
}

func TestSettingsThatAViewLacksAreNamed(t *testing.T) {
	t.Parallel()
	_, project := world(t, "git config filter.crypt.clean rot13; git config filter.crypt.smudge rot13; git config remote.origin.promisor true")
	gaps, err := workspace.NewOriginal(project, "", workspace.Needs{}).Gaps(t.Context())
	st.Must(t, err)
	st.Equal(t, "warnings", len(gaps.Warnings), 2)
	for _, want := range []string{"filter crypt", "partial clone"} {
		st.Contains(t, "warnings", fmt.Sprint(gaps.Warnings), want)
	}
}

func TestAnOverlayMadeAheadFollowsTheProject(t *testing.T) {
	t.Parallel()
	_, project := world(t, "")
	v := overlay(t, project, "")
	for _, edit := range []string{"chmod +x run.sh", "echo b >> src/a.txt", "git checkout -qb side", "git clone -q -b main ../remote.git src/lib", "git tag t"} {
		st.Must(t, v.Take(t.Context(), ""))
		st.Sh(t, project, edit)
		const ask = "ls -l run.sh; cat src/a.txt; git status -sb; git tag"
		site := take(t, v)
		st.Same(t, edit, st.ShAt(t, site, ask), st.Sh(t, project, ask))
		st.ShAt(t, site, "! git -C src/lib remote -v | grep remote.git")
	}
}

func TestAGitThatIsOldOrBrokenIsRefused(t *testing.T) {
	for script, want := range map[string]string{
		"echo git version 2.30.2":                   "install git 2.32 or later",
		"echo git version 1.99":                     "too old",
		"echo no developer tools >&2; exit 1":       "does not work (no developer tools)",
		"echo hello":                                "does not answer as git does",
		"echo 'git version 2.39.3 (Apple Git-146)'": "<nil>",
		"echo git version 3.0.0":                    "<nil>",
	} {
		t.Setenv("PATH", st.Dir(t, st.Files{"git": "#!/bin/sh\n" + script}))
		_, err := workspace.Repo{Dir: t.TempDir()}.Git(t.Context(), "status")
		st.Contains(t, script, fmt.Sprint(err), want)
	}
}
