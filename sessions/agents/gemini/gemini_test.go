package gemini_test

import (
	"strings"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/agents/gemini"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

// These are the rules that no recording can show.

const project = ".gemini/settings.json"

func settings(event, command string) string {
	handler := doc.Object("type", "command", "command", command)
	return doc.Object("hooks", doc.Object(event, doc.Array(doc.Object("hooks", doc.Array(handler))))).JSON()
}

func TestWhatLoads(t *testing.T) {
	t.Parallel()
	const (
		user, defaults, system = "~/.gemini/settings.json", "system/system-defaults.json", "system/settings.json"
		manifest, extension    = "~/.gemini/extensions/x/gemini-extension.json", "~/.gemini/extensions/x/hooks/hooks.json"
		enablement             = "~/.gemini/extensions/extension-enablement.json"
		off, on                = `{"hooksConfig": {"enabled": false}}`, `{"hooksConfig": {"enabled": true}}`
	)
	runs := func(command string) string { return settings("AfterAgent", command) }
	for name, c := range map[string]struct {
		files st.Files
		want  string
	}{
		"every scope in order": {st.Files{
			defaults: runs("d"), user: runs("u"), project: runs("p"), system: runs("s"), extension: runs("e"),
		}, "d u p s e"},
		"the system's switch beats the project's": {st.Files{user: runs("u"), project: off, system: on}, "u"},
		"the switch covers extensions":            {st.Files{extension: runs("e"), user: off}, ""},
		"an extension that is turned off":         {st.Files{extension: runs("e"), enablement: `{"x": {"overrides": ["!/*"]}}`}, ""},
		"one that is off elsewhere":               {st.Files{extension: runs("e"), enablement: `{"x": {"overrides": ["!/other/*"]}}`}, "e"},
	} {
		c.files[manifest] = `{"name": "x"}`
		site := st.Folder(t, c.files)
		site.Env = site.Env.With("GEMINI_CLI_SYSTEM_SETTINGS_PATH", site.Project+"/"+system)
		var commands []string
		for _, hook := range (gemini.Agent{}).Load(site, site.Project, hooks.Options{}).Hooks {
			commands = append(commands, hook.Command)
		}
		st.Equal(t, name, strings.Join(commands, " "), c.want)
	}
}

func TestAnAnswerThatIsNotModelledIsNotCalledHarmless(t *testing.T) {
	t.Parallel()
	for event, key := range map[string]string{
		"BeforeModel": "llm_request", "AfterModel": "llm_response",
		"BeforeToolSelection": "toolConfig", "AfterTool": "tailToolCallRequest",
	} {
		files := st.Files{project: settings(event, `echo '{"hookSpecificOutput": {"`+key+`": {}}}'`)}
		run := st.Event(t, st.Fire(t, gemini.Agent{}, files, sessions.Shot{Event: event}), event).Runs[0]
		st.Contains(t, event, run.Why, "acts on its "+key)
		st.Equal(t, "its basis", run.Basis, hooks.Documented)
	}
}

func TestAtTheKeyboardTheUserIsAskedAfterTheHooks(t *testing.T) {
	t.Parallel()
	files := st.Files{project: settings("BeforeTool", `echo '{"decision": "allow"}'`)}
	for approve, made := range map[string]bool{"true": true, "false": false} {
		script := "mode: interactive\npermission_mode: default\napprove: " + approve + "\nsteps: [{shell: touch made}]"
		trace := st.Play(t, gemini.Agent{}, files, script)
		st.Equal(t, "asked", trace.Steps[0].Asked, true)
		st.Equal(t, "the command ran", trace.Files["made"] != nil, made)
	}
}

func TestFiringSaysWhenTheAgentWouldRefuseThePathItself(t *testing.T) {
	t.Parallel()
	files := st.Files{project: settings("BeforeTool", "true")}
	for path, forbidden := range map[string]bool{"db/.ENV": true, "../x": true, ".git/config": true, ".env.local": false} {
		f := st.Fire(t, gemini.Agent{}, files, sessions.Shot{Event: "BeforeTool", Action: hooks.Action{Read: path}})
		st.Equal(t, path, strings.Contains(f.Note, "no hook sees the call"), forbidden)
	}
}
