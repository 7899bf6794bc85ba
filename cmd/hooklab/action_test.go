package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"hooklab/sessions/doc"
	st "hooklab/sessions/sessiontest"
)

var actionInput = regexp.MustCompile(`^\$\{\{ inputs\.([\w-]+) }}$`)

func readYAML(t *testing.T, path string) *doc.Node {
	t.Helper()
	data, err := os.ReadFile(path)
	st.Must(t, err)
	root, err := doc.Parse(data)
	st.Must(t, err)
	return root
}

func guardedProject(status string) st.Files {
	return st.Files{
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/guard.sh"}]}]}}`,
		"guard.sh":              "#!/bin/sh\nif grep -q 'git push'; then echo 'Blocked: no pushing.' >&2; exit " + status + "; fi\n",
		"hooklab.test.yaml":     "tests: [{shell: git push, expect: {blocked_by: hook}}]\n",
	}
}

// The action's steps are run as a runner does it: in bash, with the inputs in their variables.
func TestTheActionsStepsRun(t *testing.T) {
	st.Long(t)
	t.Parallel()
	st.Need(t, "bash")
	action, temp := readYAML(t, "../../action.yml"), t.TempDir()
	source, err := filepath.Abs("../..")
	st.Must(t, err)
	steps, paths := action.Get("runs", "steps").Elements(), filepath.Join(temp, "path")
	run := func(step *doc.Node, dir string, env []string, inputs map[string]string) (string, bool) {
		for _, variable := range step.Get("env").Fields() {
			name := actionInput.FindStringSubmatch(variable.Value.Str())[1]
			env = append(env, variable.Key+"="+cmp.Or(inputs[name], action.Get("inputs", name, "default").Str()))
		}
		cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Get("run").Str())
		env = append(env, "GITHUB_ACTION_PATH="+source, "RUNNER_TEMP="+temp, "GITHUB_PATH="+paths)
		cmd.Dir, cmd.Env = dir, env
		output, err := cmd.CombinedOutput()
		return string(output), err == nil
	}
	if output, ok := run(steps[1], temp, os.Environ(), nil); !ok {
		t.Fatal(output)
	}
	added, err := os.ReadFile(paths)
	st.Must(t, err)
	env := newSandbox(t).env
	env = env.With("PATH", strings.TrimSpace(string(added))+":"+env.Get("PATH"))

	for status, passes := range map[string]bool{"2": true, "1": false} {
		project := st.Project(t, guardedProject(status)).Project()
		reports := map[string]string{"run": "true", "sarif": "a b.sarif", "junit": "$(false).xml"}
		for i, file := range []string{reports["sarif"], reports["junit"]} {
			output, ok := run(steps[2+i], project, env, reports)
			st.Equal(t, output, ok, passes)
			_, err := os.Stat(filepath.Join(project, file))
			st.Must(t, err)
		}
	}
	output, ok := run(steps[3], temp, env, nil)
	st.Equal(t, output, ok && strings.Contains(output, "no hook test was run"), true)
}

func TestThePreCommitHooksFailABrokenGuard(t *testing.T) {
	t.Parallel()
	hooks := readYAML(t, "../../.pre-commit-hooks.yaml").Elements()
	st.Equal(t, "hooks", len(hooks), 2)
	for status, want := range map[string]int{"2": 0, "1": 1} {
		project := st.Project(t, guardedProject(status)).Project()
		for _, hook := range hooks {
			cmd := exec.Command(built(t), strings.Fields(hook.Get("entry").Str())[1:]...)
			cmd.Dir, cmd.Env = project, newSandbox(t).env.With("GIT_INDEX_FILE", ".git/index") // as git sets it
			output, _ := cmd.CombinedOutput()
			st.Equal(t, string(output), cmd.ProcessState.ExitCode(), want)
		}
	}
}
