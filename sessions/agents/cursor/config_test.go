package cursor_test

import (
	"path/filepath"
	"strings"
	"testing"

	"hooklab/sessions/agents/cursor"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"

	st "hooklab/sessions/sessiontest"
)

func claudeSettings(event, matcher, command string) string {
	group := doc.Object("matcher", matcher, "hooks", doc.Array(entry(command, "type", "command")))
	return doc.Object("hooks", doc.Object(event, doc.Array(group))).Pretty()
}

func TestSourcesAndTheirFolders(t *testing.T) {
	t.Parallel()
	const where = `echo "$PWD $CURSOR_PROJECT_DIR$CFACTORY_PROJECT_DIR $CLAUDE_PROJECT_DIR"`
	files := st.Files{}
	for _, dir := range []string{
		"/etc/cursor", "~/.cursor/managed", ".cursor", "~/.cursor",
		"/Library/Application Support/cfactory", "~/.cache/cfactory/org/acme/hooks", ".cfactory", "~/.config/cfactory",
	} {
		files[dir+"/hooks.json"] = config("sessionEnd", entry(where))
	}
	for _, file := range []string{".claude/settings.local.json", ".claude/settings.json", "~/.claude/settings.json"} {
		files[file] = claudeSettings("SessionEnd", "", where)
	}
	for agent, want := range map[hooks.Agent][]string{
		cursor.Cursor: {
			"enterprise system/etc/cursor", "team home/.cursor/managed", "project project", "user home/.cursor",
			"claude-local project", "claude-project project", "claude-user project",
		},
		cursor.CFactory: {
			"managed system/Library/Application Support/cfactory", "organisation home/.cache/cfactory/org/acme/hooks",
			"project project", "cursor project", "global home/.config/cfactory",
		},
	} {
		trace := st.Play(t, agent, files, "steps: []")
		var got string
		for _, run := range trace.End.Runs() {
			got += run.Scope + " " + strings.ReplaceAll(run.Stdout, filepath.Dir(trace.Project)+"/", "")
		}
		st.Equal(t, trace.Agent, got, strings.Join(append(want, ""), " project project\n"))
	}
}

func TestWhatIsDropped(t *testing.T) {
	t.Parallel()
	good := entry("true")
	for name, c := range map[string]struct {
		agent      hooks.Agent
		path, text string
		fault      hooks.Fault
		fix        string
		loaded     int
	}{
		"no version":    {cursor.Cursor, project, `{"hooks": {"stop": [{"command": "true"}]}}`, hooks.BadShape, `"version": 1`, 0},
		"text version":  {cursor.Cursor, project, `{"version": "1", "hooks": {}}`, hooks.BadShape, `"version": 1`, 0},
		"bad JSON":      {cursor.Cursor, project, `{"version": 1,}`, hooks.BadSyntax, "valid JSON", 0},
		"no wrapper":    {cursor.Cursor, project, `{"version": 1, "stop": []}`, hooks.BadShape, `inside "hooks"`, 0},
		"not a list":    {cursor.Cursor, project, `{"version": 1, "hooks": {"stop": {}}}`, hooks.BadShape, "[{", 0},
		"group":         {cursor.Cursor, project, config("stop", doc.Object("hooks", doc.Array(good)), good), hooks.BadShape, "directly", 1},
		"text timeout":  {cursor.Cursor, project, config("stop", entry("true", "timeout", "5")), hooks.BadShape, "seconds", 0},
		"text limit":    {cursor.Cursor, project, config("stop", entry("true", "loop_limit", "5")), hooks.BadShape, "quotes", 0},
		"misspelt":      {cursor.Cursor, project, config("afterFileEdits", good), hooks.UnknownEvent, "afterFileEdit.", 0},
		"Claude's name": {cursor.Cursor, project, config("UserPromptSubmit", good), hooks.UnknownEvent, "beforeSubmitPrompt", 0},
		"wrong folder":  {cursor.Cursor, ".cursor/hooks/hooks.json", config("stop", good), hooks.WrongPlace, project, 0},
		"Notification":  {cursor.Cursor, ".claude/settings.json", claudeSettings("Notification", "", "true"), hooks.UnknownEvent, project, 0},
		"Glob":          {cursor.Cursor, ".claude/settings.json", claudeSettings("PreToolUse", "Glob", "true"), hooks.BadShape, "Grep", 0},
		"Tab event":     {cursor.CFactory, project, config("afterTabFileEdit", good), hooks.UnknownEvent, "Cursor", 0},
		"Cursor's user": {cursor.CFactory, "~/" + project, config("stop", good), hooks.WrongPlace, "~/.config/cfactory", 0},
		"Claude's file": {cursor.CFactory, ".claude/settings.json", claudeSettings("Stop", "", "true"), hooks.WrongPlace, ".cfactory", 0},
	} {
		site := st.Folder(t, st.Files{c.path: c.text})
		got := c.agent.Load(site, site.Project, hooks.Options{})
		if len(got.Dropped) != 1 || len(got.Hooks) != c.loaded {
			t.Errorf("%s: loaded %v and dropped %v", name, got.Hooks, got.Dropped)
			continue
		}
		st.Equal(t, name, got.Dropped[0].Fault, c.fault)
		st.Contains(t, name, got.Dropped[0].Fix, c.fix)
	}
}

func TestFilesAreReloaded(t *testing.T) {
	t.Parallel()
	trace := st.Play(t, cursor.Cursor, st.Files{".cursor/next.json": config("preToolUse", entry("exit 2"))},
		"steps: [{shell: mv .cursor/next.json .cursor/hooks.json}, {shell: ls}]")
	st.Equal(t, "denied", [2]bool{trace.Steps[0].Denied, trace.Steps[1].Denied}, [2]bool{false, true})
}

func TestUntrustedWorkspaceSkipsProjectHooks(t *testing.T) {
	t.Parallel()
	runs := st.Play(t, cursor.Cursor, layered("preToolUse", "true", "exit 2"), "untrusted: true\n"+touch).Steps[0].Events[0].Runs
	st.Equal(t, "fired", [2]bool{runs[0].Fired, runs[1].Fired}, [2]bool{true, false})
}

func TestClaudeHooksInsideCursor(t *testing.T) {
	t.Parallel()
	refuse := says("hookSpecificOutput", doc.Object("permissionDecision", "deny", "permissionDecisionReason", "no"))
	trace := st.Play(t, cursor.Cursor, st.Files{
		".claude/settings.json":       claudeSettings("PreToolUse", "Bash|Edit", refuse),
		".claude/settings.local.json": claudeSettings("Stop", "", says("decision", "block", "reason", "again")),
	}, "steps: [{shell: ls}, {write: {path: a, content: x}}]")
	for _, f := range trace.Steps {
		st.Equal(t, f.Tool+" denied", f.Denied, true)
		st.Equal(t, "the user and the model get the reason", strings.Join(append(f.Notices, f.Feedback...), "|"), "no|no")
	}
	st.Equal(t, "tool_name", st.Payload(t, trace.Steps[0], "preToolUse").Get("tool_name").Str(), "Shell")
	st.Equal(t, "with no loop limit", trace.Ended, hooks.TurnLimit)
}

func TestAClaudeMatcherTakesCursorsNames(t *testing.T) {
	t.Parallel()
	for matcher, want := range map[string]string{"Bash|Edit|Write": "Shell|Write", "^(Edit|Read)$": "^(Write|Read)$", "MultiEdit": "MultiEdit"} {
		site := st.Folder(t, st.Files{".claude/settings.json": claudeSettings("PreToolUse", matcher, "true")})
		st.Equal(t, matcher, cursor.Cursor.Load(site, site.Project, hooks.Options{}).Hooks[0].Matcher, want)
	}
}

func TestWiredScriptsRun(t *testing.T) {
	t.Parallel()
	for _, agent := range both {
		path, content := agent.Wire([]hooks.Wiring{{Moment: hooks.BeforeTool, Tools: []hooks.ToolKind{"write", "edit", "patch"}, Script: "my guard.sh"}})
		trace := st.Play(t, agent, st.Files{path: content.Pretty(), "my guard.sh": "#!/bin/sh\necho no >&2\nexit 2\n", "a": "x"},
			"steps: [{edit: {path: a, old: x, new: y}}, {read: a}]")
		st.Contains(t, "the edit", trace.Steps[0].Told, "blocked")
		st.Equal(t, "the read", trace.Steps[1].Told, "x")
	}
}
