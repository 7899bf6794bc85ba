package droid_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/agents/droid"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

func TestWhatLoads(t *testing.T) {
	t.Parallel()
	const legacy = ".factory/hooks/hooks.json"
	stop := func(command string) *doc.Node { return events("Stop", command) }
	a, b, off := stop("a").JSON(), wrapped(stop("b")), stop("a").With("hooksDisabled", true)
	with := func(old, replacement string) st.Files {
		return st.Files{project: strings.Replace(a, old, replacement, 1), settings: b}
	}
	for name, c := range map[string]struct {
		files st.Files
		want  string
		fault hooks.Fault
	}{
		"all scopes in order":      {st.Files{user: stop("u").JSON(), project: a, "sub/" + project: stop("f").JSON(), managed: b}, "b f a u", ""},
		"empty list replaces":      {st.Files{project: `{"Stop": []}`, settings: b}, "", hooks.Shadowed},
		"other events stay":        {st.Files{project: events("SessionEnd", "a").JSON(), settings: b}, "a b", ""},
		"broken file hides legacy": {st.Files{project: "{", legacy: a}, "", hooks.BadSyntax},
		"wrapped user file":        {st.Files{user: b}, "", hooks.BadShape},
		"wrapped legacy file":      {st.Files{legacy: b}, "", hooks.BadShape},
		"local settings":           {st.Files{".factory/settings.local.json": b}, "", hooks.WrongPlace},
		"Claude's settings":        {st.Files{".claude/settings.json": b}, "", ""},
		"comments":                 {with("{", "// why\n{ /* so */"), "a", hooks.Shadowed},
		"trailing comma":           {with("]}]", "]},]"), "b", hooks.BadSyntax},
		"prompt type":              {with(`"type":"command"`, `"type":"prompt"`), "b", hooks.BadShape},
		"text timeout":             {with(`"type"`, `"timeout":"5","type"`), "b", hooks.BadShape},
		"group with no hooks":      {with(`[{`, `[{"matcher":"x"},{`), "b", hooks.BadShape},
		"commandRegex as a list":   {with(`[{`, `[{"commandRegex":["x"],`), "b", hooks.BadShape},
		"unknown key":              {with(`"type"`, `"async":1,"type"`), "a", hooks.Shadowed},
		"lower-case event":         {with("Stop", "stop"), "b", hooks.UnknownEvent},
		"off in settings":          {st.Files{settings: wrapped(off)}, "", hooks.Disabled},
		"off at the wrong level":   {st.Files{settings: doc.Object("hooksDisabled", true, "hooks", stop("b")).JSON()}, "b", hooks.BadShape},
		"off for the user":         {st.Files{user: off.JSON(), settings: b}, "", hooks.Disabled},
		"the project's false wins": {st.Files{user: off.JSON(), project: `{"hooksDisabled": false}`}, "a", ""},
		"managed hooks stay":       {st.Files{managed: b, project: off.JSON()}, "b", hooks.Disabled},
		"managed switch":           {st.Files{managed: wrapped(off), settings: b}, "", hooks.Disabled},
		"managed only":             {st.Files{managed: doc.Object("allowManagedHooksOnly", true, "hooks", stop("b")).JSON(), project: a}, "b", hooks.Disabled},
	} {
		if text, ok := c.files[managed]; ok {
			c.files["/Library/Application Support/Factory/settings.json"] = text
		}
		site := st.Folder(t, c.files)
		st.Must(t, os.Mkdir(filepath.Join(site.Project, ".git"), 0o755))
		config := droid.Agent{}.Load(site, filepath.Join(site.Project, "sub"), hooks.Options{})
		var commands []string
		for _, hook := range config.Hooks {
			commands = append(commands, hook.Command)
		}
		st.Equal(t, name, strings.Join(commands, " "), c.want)
		st.Equal(t, name+": fault", append(config.Dropped, hooks.Dropped{})[0].Fault, c.fault)
	}
}

func TestInteractiveModeKeepsItsHooksAndWarns(t *testing.T) {
	t.Parallel()
	const script = "steps: [{shell: rm .factory/hooks.json}, {shell: touch made}]"
	guard := on("PreToolUse", "! grep -q touch || exit 2")
	for mode, kept := range map[string]bool{"headless": false, "interactive": true} {
		trace := play(t, guard, "mode: "+mode+"\n"+script)
		st.Equal(t, mode+": denied", trace.Steps[1].Denied, kept)
		st.Equal(t, mode+": warnings", len(trace.Steps[0].Notices)+len(trace.Steps[1].Notices), hooks.Count(kept))
	}
}

func TestPluginHooks(t *testing.T) {
	t.Parallel()
	report := events("SessionStart", `echo '${DROID_PLUGIN_ROOT} $CLAUDE_PLUGIN_ROOT' $(printenv DROID_PLUGIN_ROOT)`)
	site := st.Folder(t, st.Files{
		"~/one/hooks/hooks.json": report.JSON(), "~/two/hooks/hooks.json": wrapped(report), "~/off/hooks/hooks.json": report.JSON(),
		"~/" + settings: `{"enabledPlugins": {"one": true, "two": true, "off": true}}`,
		settings:        `{"enabledPlugins": {"off": false}}`,
	})
	installed := doc.Object()
	for _, name := range []string{"one", "two", "off"} {
		installed = installed.With(name, doc.Array(doc.Object("installPath", filepath.Join(site.Home, name))))
	}
	st.Must(t, workspace.WriteFile(filepath.Join(site.Home, ".factory/plugins/installed_plugins.json"), []byte(doc.Object("plugins", installed).JSON()), 0o644))
	trace, err := sessions.Play(t.Context(), sessions.Request{Agent: droid.Agent{}, Site: site})
	st.Must(t, err)
	st.Equal(t, "context", strings.ReplaceAll(trace.Start.Heard(), site.Home, "~"), "~/one ~/one ~/one\n\n~/two ~/two ~/two")
}

func TestMCPServersOfProjectAndUser(t *testing.T) {
	t.Parallel()
	server := func(greeting string) *doc.Node {
		return doc.Object("command", "./desk.sh", "env", doc.Object("GREETING", greeting))
	}
	files := on("PostToolUse", `printf %s "$tool_name $tool_response"`)
	files["desk.sh"] = st.Server
	files[".factory/mcp.json"] = doc.Object("mcpServers", doc.Object("desk", server("project"), "dead", doc.Object("command", "false"))).JSON()
	files["~/.factory/mcp.json"] = doc.Object("mcpServers", doc.Object("desk", server("hidden"), "mine", server("user"), "off", server("").With("disabled", true))).JSON()
	trace := play(t, files, `steps:
  - mcp: {server: desk, tool: greet, input: {who: a}}
  - {tool: mcp__mine__greet, input: {who: b}}
  - {tool: desk___fail}
  - {tool: off___greet}
  - {tool: dead___greet}`)
	for i, want := range []string{"project a", "user b", "Error: no such ticket", "Error: Unknown tool", "dead (.factory/mcp.json:1) did not start"} {
		st.Contains(t, "told", trace.Steps[i].Told, want)
	}
	st.Equal(t, "hooks see", st.Event(t, trace.Steps[1], "PostToolUse").Runs[0].Stdout, "mine___greet user b")
}
