package claude_test

// The rules that a headless recording cannot show. Package recordings has the rest.

import (
	"runtime"
	"slices"
	"testing"

	"hooklab/sessions/sessiontest"
)

func TestAProjectsAllowRulesCountOnceItIsTrusted(t *testing.T) {
	t.Parallel()
	files := sessiontest.Files{".claude/settings.json": `{"permissions": {"allow": ["Bash(touch *)"]}}`}
	for mode, denied := range map[string]bool{"headless": true, "interactive": false} {
		if step := play(t, files, "mode: "+mode+"\nallowed_tools: []\nsteps: [{shell: touch a}]").Steps[0]; step.Denied != denied {
			t.Errorf("%s: denied is %v", mode, step.Denied)
		}
	}
}

func TestLocalAllowRulesNeedNoTrustUnlessGitTracksThem(t *testing.T) {
	t.Parallel()
	for ignored, denied := range map[string]bool{"settings.local.json": false, "other": true} {
		files := sessiontest.Files{".gitignore": ignored, ".claude/settings.local.json": `{"permissions": {"allow": ["Bash(touch *)"]}}`}
		if step := play(t, files, "allowed_tools: []\nsteps: [{shell: touch a}]").Steps[0]; step.Denied != denied {
			t.Errorf("with %s ignored, denied is %v", ignored, step.Denied)
		}
	}
}

func TestAnInteractiveUserAnswersAHooksQuestion(t *testing.T) {
	t.Parallel()
	files := sessiontest.Files{
		"ask.sh":                `echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}}'`,
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "sh ask.sh"}]}]}}`,
	}
	for approve, denied := range map[string]bool{"true": false, "false": true} {
		if step := play(t, files, "mode: interactive\napprove: "+approve+"\nsteps: [{shell: ls}]").Steps[0]; !step.Asked || step.Denied != denied {
			t.Errorf("approve %s: asked is %v and denied is %v", approve, step.Asked, step.Denied)
		}
	}
}

func TestManagedHooksOutliveEveryOtherLayer(t *testing.T) {
	t.Parallel()
	managed := "/etc/claude-code/managed-settings.json"
	if runtime.GOOS == "darwin" {
		managed = "/Library/Application Support/ClaudeCode/managed-settings.json"
	}
	const hook = `"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}`
	for _, c := range []struct {
		managed, project string
		want             []string
	}{
		{"", "", []string{"project", "managed"}},
		{"", `"disableAllHooks": true,`, []string{"managed"}},
		{`"allowManagedHooksOnly": true,`, "", []string{"managed"}},
		{`"disableAllHooks": true,`, "", nil},
	} {
		var scopes []string
		for _, h := range play(t, sessiontest.Files{managed: "{" + c.managed + hook, ".claude/settings.json": "{" + c.project + hook}, "steps: []").Config.Hooks {
			scopes = append(scopes, h.Scope)
		}
		if !slices.Equal(scopes, c.want) {
			t.Errorf("%+v: loaded %q", c, scopes)
		}
	}
}
