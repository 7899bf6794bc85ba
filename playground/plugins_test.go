package playground_test

import (
	"slices"
	"strings"
	"testing"

	"hooklab/labs"
	"hooklab/labs/store"
	"hooklab/playground"
	"hooklab/sessions"
	st "hooklab/sessions/sessiontest"
)

func withHook(event, command string) string {
	return "---\nname: s\ndescription: d\nhooks:\n  " + event + ":\n    - hooks:\n        - type: command\n          command: " + command + "\n---\n"
}

func TestConsentCoversPluginsAndFrontMatter(t *testing.T) {
	t.Parallel()
	const command = "sh $CLAUDE_PLUGIN_ROOT/bin/end.sh"
	dir := st.Dir(t, st.Files{
		"p/hooks/hooks.json": onStop(command), "p/bin/end.sh": "", "p/lib/unnamed.py": "", "p/README.md": "",
		".claude/skills/s/SKILL.md": withHook("Stop", command), ".claude/skills/s/bin/end.sh": "",
		".claude/agents/s.md": withHook("Stop", "sh checks/end.sh"), "checks/end.sh": "",
	})
	outside := st.Dir(t, st.Files{".claude-plugin/plugin.json": `{"name": "far"}`, "hooks/hooks.json": onStop(command), "bin/end.sh": ""})
	p, err := playground.WithPlugins(dir, nil, []string{dir + "/p", outside})
	st.Must(t, err)
	for _, file := range []string{"(p/hooks/hooks.json:", outside + "/hooks/hooks.json:", "skills/s/SKILL.md:", "agents/s.md:"} {
		st.Contains(t, "the lines", strings.Join(p.Disclose().Lines, "\n"), file)
	}
	consent := store.ConsentIn(t.TempDir())
	st.Must(t, playground.OfFolder(dir, nil).Disclose().Give(consent))
	st.Equal(t, "an agreement without the plugins covers them", p.Disclose().Given(consent), false)
	for file, lasts := range map[string]bool{
		"p/bin/end.sh": false, "p/lib/unnamed.py": false, outside + "/bin/end.sh": false,
		".claude/skills/s/bin/end.sh": false, "checks/end.sh": false, "p/README.md": true,
	} {
		st.Must(t, p.Disclose().Give(consent))
		st.Sh(t, dir, "echo : >> "+file)
		st.Equal(t, "consent after a change to "+file, p.Disclose().Given(consent), lasts)
	}
}

func TestAWriteThatCouldAddAHookToAPluginIsDisclosed(t *testing.T) {
	t.Parallel()
	p := playground.OfFolder(st.Dir(t, st.Files{".claude-plugin/plugin.json": `{"name": "p"}`}), nil)
	for path, listed := range map[string]bool{
		"hooks/hooks.json": true, "skills/new/SKILL.md": true, ".claude-plugin/plugin.json": true, "src/a.txt": false,
	} {
		lines := p.Disclose(playground.Intent{Session: st.Script(t, "steps: [write: {path: "+path+", content: x}]")}).Lines
		st.Equal(t, path+" is listed", strings.Contains(strings.Join(lines, "\n"), "decides what runs"), listed)
	}
}

func TestTheHooksOfPluginsAndSkillsLeaveTheOriginalAlone(t *testing.T) {
	const command = "touch $CLAUDE_PLUGIN_ROOT/ran"
	bothWays(t, func(t *testing.T, _ string) {
		t.Helper()
		_, project := inHome(t, st.Files{
			".claude-plugin/plugin.json": `{"name": "p"}`, "hooks/hooks.json": onStop(command), ".claude/skills/s/SKILL.md": withHook("Stop", command),
		})
		before := st.Snapshot(t, project)
		session := labs.Session{Script: st.Script(t, "{prompt: /s, steps: [say: Done., prompt: Look., shell: ls ran .claude/skills/s/ran]}")}
		trace, err := playground.OfFolder(project, nil).Play(t.Context(), session, playground.Conditions{})
		st.Must(t, err)
		st.Equal(t, "both hooks wrote in the copy", slices.ContainsFunc(trace.Steps, func(f *sessions.Frame) bool {
			return strings.TrimSpace(f.Told) == ".claude/skills/s/ran\nran"
		}), true)
		st.Same(t, "the original", st.Snapshot(t, project), before)
	})
}
