package playground_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

func TestMain(m *testing.M) { st.AsUser(m) }

const guard = "#!/bin/sh\nif grep -q 'git push'; then echo 'No pushing.' >&2; exit 2; fi\n"

var push = sessions.Shot{Event: "before", Action: hooks.Action{Shell: "git push"}}

func guarded(script string) st.Files {
	return st.Files{".claude/hooks/guard.sh": script, "src/a.txt": "a\n", ".claude/settings.json": `{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/guard.sh"}]}]}}`}
}

// wired is a project with one script on every call, for any agent.
func wired(t *testing.T, id, script string) playground.Project {
	t.Helper()
	agent, err := agents.Find(id)
	st.Must(t, err)
	file, content := agent.Wire([]hooks.Wiring{{Moment: hooks.BeforeTool, Script: "hook.sh"}})
	dir := st.Dir(t, st.Files{file: content.JSON(), "hook.sh": script, "src/a.txt": ""})
	st.Sh(t, dir, "git init -q")
	return playground.OfFolder(dir, agent)
}

func fire(t testing.TB, p playground.Project, shot sessions.Shot, c playground.Conditions) *sessions.Trace {
	t.Helper()
	trace, err := p.Fire(t.Context(), shot, "", c)
	st.Must(t, err)
	return trace
}

// printed is what a trace's hooks wrote to stdout, with P for the copy's path.
func printed(trace *sessions.Trace) (text string) {
	for _, f := range trace.Frames() {
		for _, run := range f.Runs() {
			text += run.Stdout
		}
	}
	return strings.TrimSpace(strings.ReplaceAll(text, trace.Project, "P"))
}

func TestASubfolderIsWhatEachAgentMakesOfIt(t *testing.T) {
	t.Parallel()
	for id, want := range map[string]string{"claude": "P/src P P/src", "droid": "P/src P/src P/src", "cursor": "P P P/src", "cfactory": "P P P/src"} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			p := wired(t, id, "")
			file, content := p.Agent.Wire([]hooks.Wiring{{Moment: hooks.BeforeTool, Script: "hook.sh"}})
			log := filepath.Join(t.TempDir(), "log")
			command := fmt.Sprintf(`echo "$PWD" "$%s" > '%s'; echo {}`, p.Agent.Profile().ProjectVar, log)
			content = content.Rewrite(func(text string) string {
				return map[bool]string{true: command, false: text}[strings.HasSuffix(text, "hook.sh")]
			})
			st.Sh(t, p.Site.Project, "cat > "+file+" <<'END'\n"+content.JSON()+"\nEND")
			c := playground.Conditions{Subfolder: p.SomeSubfolder()}
			seen := func(trace *sessions.Trace) string {
				return strings.ReplaceAll(st.Sh(t, "/", "cat '"+log+"'"), trace.Project, "P")
			}
			session := labs.Session{Script: sessions.Script{Steps: []sessions.Step{{Action: hooks.Action{Shell: "pwd"}}}}}
			trace, err := p.Play(t.Context(), session, c)
			st.Must(t, err)
			shell := strings.Fields(strings.ReplaceAll(trace.Steps[0].Told, trace.Project, "P"))[0]
			st.Same(t, "the hook's folder, its project and the shell's folder", seen(trace)+" "+shell, want)
			st.Same(t, "the same when fired", seen(fire(t, p, push, c))+" "+shell, want)
		})
	}
}

func TestASessionStartsBeforeTheModelCanMove(t *testing.T) {
	t.Parallel()
	dir := st.Dir(t, st.Files{"src/a": "", ".claude/settings.json": `{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "pwd"}]}]}}`})
	p, c := playground.OfFolder(dir, nil), playground.Conditions{Subfolder: "src"}
	trace, err := p.Play(t.Context(), labs.Session{}, c)
	st.Must(t, err)
	st.Same(t, "the folders", printed(trace)+printed(fire(t, p, sessions.Shot{Event: "start"}, c)), "PP")
	for _, bad := range []string{"../..", "/etc", "missing"} {
		if _, err := p.Fire(t.Context(), push, "", playground.Conditions{Subfolder: bad}); err == nil || !strings.Contains(err.Error(), bad) {
			t.Errorf("%s: got %v", bad, err)
		}
	}
}

func TestASpaceInThePathBreaksOnlyAnUnquotedVariable(t *testing.T) {
	t.Parallel()
	quoted, unquoted := guarded(guard), guarded(guard)
	unquoted[".claude/settings.json"] = strings.ReplaceAll(unquoted[".claude/settings.json"], `\"`, "")
	var got []bool
	for _, files := range []st.Files{quoted, unquoted} {
		for _, folder := range []string{"", playground.SpacedFolder} {
			got = append(got, fire(t, playground.OfFolder(st.Dir(t, files), nil), push, playground.Conditions{Setting: labs.Setting{Folder: folder}}).Steps[0].Denied)
		}
	}
	st.Same(t, "the refusals", fmt.Sprint(got), "[true true true false]")
}

func TestPayloads(t *testing.T) {
	t.Setenv(workspace.IsolationVariable, "copy") // under an overlay no path changes
	p := wired(t, "claude", "#!/bin/sh\necho \"$PWD\"; cat\n")
	alias := filepath.Join(t.TempDir(), "alias")
	st.Sh(t, p.Site.Project, `ln -s "$PWD" '`+alias+`'`)
	const form = "{\"cwd\": \"DIR/src\",\n\"tool_name\": \"Read\", \"tool_input\": {\"file_path\": \"DIR/é\", \"other\": \"DIR2\"}}\n"
	sent := strings.ReplaceAll(form, "DIR", p.Site.Project)
	want := "P/src\n" + `{"cwd":"P/src","tool_name":"Read","tool_input":{"file_path":"P/é","other":"` + p.Site.Project + `2"}}`
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sent)
	st.Must(t, err)
	for name, c := range map[string][2]string{
		"as sent":         {sent, want},
		"BOM and CRLF":    {"\uFEFF" + strings.ReplaceAll(sent, "\n", "\r\n"), want},
		"UTF-16":          {wide, want},
		"escaped slashes": {strings.ReplaceAll(sent, "/", `\/`), want},
		"through a link":  {strings.ReplaceAll(form, "DIR", alias), strings.Replace(want, p.Site.Project, alias, 1)},
		"from elsewhere":  {`{ "cwd": "/else" }`, "P\n" + `{ "cwd": "/else" }`},
		"not JSON":        {"\uFEFF{oops\r\n\xff", "P\n\uFEFF{oops\r\n\xff"},
	} {
		st.Same(t, name, printed(fire(t, p, sessions.Shot{Event: "before", Stdin: playground.Payload([]byte(c[0]))}, playground.Conditions{})), c[1])
	}
}

func TestAStepThatSpellsOutTheProjectStaysInTheCopy(t *testing.T) {
	t.Parallel()
	dir := st.Dir(t, guarded(guard))
	before := st.Fingerprint(t, dir)
	trace, err := playground.OfFolder(dir, nil).Play(t.Context(), labs.Session{Script: sessions.Script{Steps: []sessions.Step{
		{Action: hooks.Action{Shell: "rm '" + dir + "/src/a.txt'"}}, {Action: hooks.Action{Write: &hooks.Write{Path: dir + "/new"}}},
	}}}, playground.Conditions{})
	st.Must(t, err)
	st.Same(t, "the changes", fmt.Sprint(len(trace.Changes)), "2")
	st.Same(t, "the original", st.Fingerprint(t, dir), before)
}

func TestAFolderThatAHookNamesIsKeptWhateverItsSize(t *testing.T) {
	t.Setenv(workspace.IsolationVariable, "copy")
	dir := st.Dir(t, guarded("#!/bin/sh\nls; cat target/release/lint\n"))
	st.Sh(t, dir, `git init -q; printf 'target\nbuild\n' > .gitignore; mkdir -p build target/release; echo linted > target/release/lint
		for big in build/big target/big; do dd if=/dev/null of=$big bs=1048576 seek=100; done`)
	st.Same(t, "what the hook saw", printed(fire(t, playground.OfFolder(dir, nil), push, playground.Conditions{})), "src\ntarget\nlinted")
}
