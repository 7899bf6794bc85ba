package playground_test

import (
	"strings"
	"testing"

	"hooklab/labs/store"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

func shellStep(command string) sessions.Step {
	return sessions.Step{Action: hooks.Action{Shell: command}}
}

func TestADisclosureListsAllThatWouldRunOrReachOut(t *testing.T) {
	t.Parallel()
	files := guarded(guard)
	files[".mcp.json"], files["try.sh"], files["node_modules/p/i.js"] = `{"mcpServers": {"db": {"command": "serve", "args": ["--db"]}}}`, guard, ""
	dir := st.Dir(t, files)
	st.Sh(t, dir, `ln -s /elsewhere out; ln -s "$PWD/src" in; echo "date >> $PWD/log" >> .claude/hooks/guard.sh`)
	step := shellStep("git push")
	step.IfBlocked = []sessions.Step{shellStep("rm -r src"), {Action: hooks.Action{Write: &hooks.Write{Path: "/etc/motd"}}}}
	d := playground.OfFolder(dir, nil).Disclose(playground.Intent{Script: "try.sh", Session: sessions.Script{Steps: []sessions.Step{step}}})
	st.Same(t, "the lines", strings.Join(d.Lines, "\n"), `PreToolUse hook (.claude/settings.json:1): "$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh
MCP server db: serve --db
the script try.sh
$ git push
$ rm -r src
a write to /etc/motd, outside the project
This names the original's path, so it can reach past the copy: .claude/hooks/guard.sh
The link out leads out of the copy, to /elsewhere.
node_modules is linked, not copied, so a change to a file in it is real.`)
}

func TestConsentLastsUntilWhatWouldRunChanges(t *testing.T) {
	t.Parallel()
	files := guarded("#!/bin/sh\n. \"$(dirname \"$0\")/lib.sh\"\npython3 tools/check.py >> tools/check.log\nnode ./tools/lint.js\nnpm test\n")
	for name, text := range map[string]string{
		".claude/hooks/lib.sh": "", "tools/check.py": "from rules.paths import x\n", "tools/rules/paths.py": "", "tools/check.log": "",
		"tools/lint.js": "require('./style')\n", "tools/style.js": "", "package.json": "{}",
	} {
		files[name] = text
	}
	p, consent := playground.OfFolder(st.Dir(t, files), nil), store.ConsentIn(t.TempDir())
	if p.Disclose().Given(consent) {
		t.Fatal("consent was never given")
	}
	const settings = "sed '%s' .claude/settings.json > new; mv new .claude/settings.json"
	for edit, lasts := range map[string]bool{
		"echo more >> src/a.txt": true, "echo more >> tools/check.log": true,
		"echo : >> .claude/hooks/guard.sh": false, "echo : >> .claude/hooks/lib.sh": false, "echo >> tools/check.py": false,
		"echo >> tools/rules/paths.py": false, "echo >> tools/style.js": false, "echo >> package.json": false,
		strings.Replace(settings, "%s", "s/guard.sh/guard.sh -v/", 1):           false,
		strings.Replace(settings, "%s", `s/^{/{"env": {"BASH_ENV": "x"}, /`, 1): false,
	} {
		st.Must(t, p.Disclose().Give(consent))
		if st.Sh(t, p.Site.Project, edit); p.Disclose().Given(consent) != lasts {
			t.Errorf("after %s, consent should last: %v", edit, lasts)
		}
	}
}

func TestEachRunsOwnCommandsAreAgreedToApart(t *testing.T) {
	t.Parallel()
	p, consent := playground.OfFolder(st.Dir(t, guarded(guard)), nil), store.ConsentIn(t.TempDir())
	session := func(command string) playground.Disclosure {
		return p.Disclose(playground.Intent{Session: sessions.Script{Steps: []sessions.Step{shellStep(command)}}})
	}
	st.Must(t, session("ls").Give(consent))
	st.Must(t, session("pwd").Give(consent))
	inPlace, err := p.InPlace()
	st.Must(t, err)
	if !session("ls").Given(consent) || !p.Disclose().Given(consent) {
		t.Error("an agreement was forgotten")
	}
	if session("rm -r src").Given(consent) || inPlace.Disclose().Given(consent) {
		t.Error("an agreement covers what was not shown")
	}
}

func TestAFolderScopeIsDisclosedWhenItWouldLoad(t *testing.T) {
	t.Parallel()
	p := wired(t, "droid", guard)
	st.Sh(t, p.Site.Project, `mkdir src/.factory; echo '{"Stop": [{"hooks": [{"type": "command", "command": "inner"}]}]}' > src/.factory/hooks.json`)
	lists := func(c playground.Conditions) bool {
		return strings.Contains(strings.Join(p.Disclose(playground.Intent{Conditions: c}).Lines, "\n"), "inner")
	}
	if lists(playground.Conditions{}) || !lists(playground.Conditions{Subfolder: "src"}) {
		t.Error("the folder's hook should be listed only from that folder")
	}
	if got := len(fire(t, playground.OfFolder(p.Site.Project+"/src", p.Agent), push, playground.Conditions{}).Config.Hooks); got != 2 {
		t.Errorf("a copy of the subfolder loads %d hooks, want its own and the project's", got)
	}
}

func TestAnEditThroughHooklabKeepsOnlyAnAgreementThatStood(t *testing.T) {
	t.Parallel()
	p, consent := playground.OfFolder(st.Dir(t, guarded(guard)), nil), store.ConsentIn(t.TempDir())
	for _, agreed := range []bool{false, true} {
		if agreed {
			st.Must(t, p.Disclose().Give(consent))
		}
		renew := p.Editing(consent)
		st.Sh(t, p.Site.Project, "echo : >> .claude/hooks/guard.sh")
		if st.Must(t, renew()); p.Disclose().Given(consent) != agreed {
			t.Errorf("after the edit, consent should be %v", agreed)
		}
	}
}
