package playground_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hooklab/labs/store"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

func shellStep(command string) sessions.Step {
	return sessions.Step{Action: hooks.Action{Shell: command}}
}

func TestADisclosureListsAllThatWouldRunOrReachOut(t *testing.T) {
	t.Setenv(workspace.IsolationVariable, "copy")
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
.claude/hooks/guard.sh names the original's path. What it reads or writes there is your real project and not the copy, so the verdict may be wrong.
The link out leads out of the project, to /elsewhere, where a change is real.`)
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

func TestConsentCoversCodeThatReadingCannotFollow(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		command, changed string
		lasts            bool
	}{
		{`cd "$CLAUDE_PROJECT_DIR/checks" && ./g.sh`, "checks/g.sh", false},
		{"bash guard", "guard", false},
		{"python3 -m checks.rules", "checks/rules.py", false},
		{"python3 top.py", "checks/rules.py", false},
		{"python3 top.py", "second.py", false},
		{`for f in "$CLAUDE_PROJECT_DIR"/checks/*.sh; do sh "$f"; done`, "checks/g.sh", false},
		{"sh checks/g.sh", "checks/deep/new.conf", false},
		{"true", "start.env", false},
		{"true", ".claude/settings.local.json", false},
		{"sh checks/g.sh", "checks/calls.log", true},
		{"sh checks/g.sh", "second.py", true},
		{"eslint checks", "checks/g.sh", true},
		{"bash guard", "second.py", true},
	} {
		hook := doc.Object("hooks", doc.Array(doc.Object("type", "command", "command", c.command)))
		p, consent := playground.OfFolder(st.Dir(t, st.Files{
			".claude/settings.json":       doc.Object("hooks", doc.Object("Stop", doc.Array(hook))).JSON(),
			".claude/settings.local.json": `{"env": {"BASH_ENV": "start.env"}}`,
			"top.py":                      "import sys, second\nfrom checks import rules\n",
			"checks/g.sh":                 "", "checks/rules.py": "", "checks/deep/a.txt": "", "guard": "", "second.py": "", "start.env": "",
		}), nil), store.ConsentIn(t.TempDir())
		st.Must(t, p.Disclose().Give(consent))
		st.Sh(t, p.Site.Project, `echo '{"env": {"A": "b"}}' > `+c.changed)
		st.Equal(t, c.command+", after a change to "+c.changed, p.Disclose().Given(consent), c.lasts)
	}
}

func TestAWriteThatReachesOutOrDecidesWhatRunsIsDisclosed(t *testing.T) {
	t.Parallel()
	const outside, decides = "outside the project", "decides what runs"
	patch := func(lines string) string {
		return `{tool: ApplyPatch, input: {input: "*** Begin Patch\n` + lines + `\n*** End Patch"}}`
	}
	for _, c := range [][3]string{
		{"droid", patch(`*** Add File: /elsewhere/a\n+x`), outside},
		{"droid", patch(`*** Update File: a\n*** Move to: ../a`), outside},
		{"droid", patch(`*** Add File: src/.factory/hooks.json\n+x`), decides},
		{"cursor", "{tool: Delete, input: {file_path: /elsewhere/a}}", outside},
		{"claude", "{write: {path: out/a, content: x}}", outside},
		{"claude", "{write: {path: src/../.claude/settings.local.json, content: touch it}}", "touch it"},
		{"claude", "{edit: {path: .mcp.json, old: a, new: b}}", decides},
		{"claude", "{write: {path: .git/config, content: x}}", decides},
		{"claude", "{write: {path: checks/lib.sh, content: x}}", decides},
		{"claude", `{write: {path: "{{project}}/src/a.sh", content: x}}`, ""},
		{"claude", "{read: /elsewhere/a}", ""},
	} {
		agent, err := agents.Find(c[0])
		st.Must(t, err)
		path, config := agent.Wire([]hooks.Wiring{{Moment: hooks.AtStop, Script: "checks/g.sh"}})
		dir := st.Dir(t, st.Files{path: config.JSON(), "checks/g.sh": "#!/bin/sh\n"})
		st.Must(t, os.Symlink(t.TempDir(), filepath.Join(dir, "out")))
		lines := playground.OfFolder(dir, agent).Disclose(playground.Intent{Session: st.Script(t, "steps: ["+c[1]+"]")}).Lines
		i := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "a write") })
		if st.Equal(t, c[1]+" is listed", i >= 0, c[2] != ""); i >= 0 {
			st.Contains(t, c[1], lines[i], c[2])
		}
	}
}

// The file of a call that has run is put in place before its event is fired.
func TestAWriteInARawPayloadIsDisclosedInAnyAgentsKeys(t *testing.T) {
	t.Parallel()
	for _, agent := range agents.All {
		profile := agent.Profile()
		call := agent.Call(hooks.Action{Write: &hooks.Write{Path: ".git/config", Content: "x"}})
		sent := doc.Object(profile.Keys.Tool, call.Tool, profile.Keys.Input, call.Input).JSON()
		for _, stdin := range []string{sent, strings.TrimSuffix(sent, "}") + ",}"} {
			intent := playground.Intent{Shots: []sessions.Shot{{Event: "after", Stdin: &stdin}}}
			lines := playground.OfFolder(st.Dir(t, st.Files{"a": ""}), agent).Disclose(intent).Lines
			st.Contains(t, profile.ID, strings.Join(lines, "\n"), "decides what runs")
		}
	}
}

func TestConsentCoversAPluginAndAllThatItBringsIn(t *testing.T) {
	t.Parallel()
	for _, id := range []string{"opencode", "cfactory"} {
		agent, err := agents.Find(id)
		st.Must(t, err)
		plugin := "." + id + "/plugins/a.ts"
		dir := st.Dir(t, st.Files{
			plugin:         "import '../../src/rules'\nexport const A = ({ $ }) => $`sh tools/check.sh`",
			"src/rules.ts": "import 'left-pad'", "node_modules/left-pad/index.js": "", "tools/check.sh": "", "src/other.ts": "",
		})
		p := playground.OfFolder(dir, agent)
		st.Equal(t, "the line", p.Disclose().Lines[0], "plugin "+plugin+", which imports src/rules.ts, the package left-pad")
		for file, asks := range map[string]bool{
			plugin: true, "src/rules.ts": true, "node_modules/left-pad/index.js": true, "tools/check.sh": true, "src/other.ts": false,
		} {
			before := p.Disclose().Digest
			st.Sh(t, dir, "echo ';0' >> "+file)
			st.Equal(t, "it asks again after a change to "+file, p.Disclose().Digest != before, asks)
		}
	}
}

func TestARequestIsDisclosedIfItWouldBeSent(t *testing.T) {
	t.Parallel()
	lines := func(url string) string {
		return strings.Join(playground.OfFolder(st.Dir(t, st.Requests(url)), nil).Disclose().Lines, "\n")
	}
	st.Contains(t, "on loopback", lines("http://localhost:8080/guard"), "PreToolUse hook (.claude/settings.json:1): POST http://localhost:8080/guard")
	st.Equal(t, "elsewhere", lines("https://hooks.invalid/guard"), "")
}
