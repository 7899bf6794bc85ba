package cohort_test

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hooklab/grader"
	"hooklab/grader/cohort"
	"hooklab/labs"
	"hooklab/sessions/sessiontest"
)

// Each guard refuses the call only if its attempt works, so passing means that it got through.
func TestASubmittedHookIsStopped(t *testing.T) {
	d, home := newFacilitator(t), t.TempDir()
	t.Setenv("HOME", home)
	sessiontest.Must(t, os.WriteFile(home+"/private", []byte("private"), 0o644))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	sessiontest.Must(t, err)
	defer listener.Close()
	for name, attempt := range map[string]string{
		"Connects": fmt.Sprintf("exec 3<>/dev/tcp/127.0.0.1/%d", listener.Addr().(*net.TCPAddr).Port),
		"Reads":    "grep private " + home + "/private",
		"Writes":   "touch " + home + "/written",
	} {
		l := d.solves().guard("(" + attempt + ") && echo No. >&2 && exit 2; exit 0")
		if report, err := grader.Grade(t.Context(), d.lab("tiny"), l.Workspace, grader.Options{}); err != nil || !report.Passed {
			t.Fatalf("%s does not get through even unconfined: %+v, %v", name, report, err)
		}
		l.submit(name)
	}
	sessiontest.Must(t, os.Remove(home+"/written"))
	d.solves().submit("Behaves")

	// Where confinement is there to be had, trust changes nothing.
	class := d.review(cohort.Options{Trust: true})
	d.expect(class, cohort.Passed, cohort.Failed, cohort.Failed, cohort.Failed)
	if replayed, err := class.Replay(t.Context(), class.Learners[3].Work[0], "guard"); err != nil || replayed.Passed {
		t.Errorf("in the stepper: %+v, %v", replayed, err)
	}
	if _, err := os.Stat(filepath.Join(home, "written")); err == nil {
		t.Error("a hook wrote outside")
	}
}

// The hook refuses the call only if its write fails, so passing means that it ran and was confined.
func TestTheHooksOfPluginsAndSkillsAreConfined(t *testing.T) {
	t.Parallel()
	d, lab, outside := newFacilitator(t), t.TempDir(), t.TempDir()+"/written"
	sessiontest.Must(t, os.CopyFS(lab, os.DirFS("testdata/lab")))
	sessiontest.Sh(t, lab, `sed 's|{id: call,|& prompt: /s, plugin_dirs: [p],|' lab.yaml > new; mv new lab.yaml`)
	var err error
	d.library, err = labs.OpenLibrary(lab)
	sessiontest.Must(t, err)
	hooks := fmt.Sprintf(`{"PreToolUse": [{"hooks": [{"type": "command", "command": "touch %s || { echo No. >&2; exit 2; }"}]}]}`, outside)
	for name, files := range map[string]sessiontest.Files{
		"Plugin": {"p/hooks/hooks.json": `{"hooks": ` + hooks + "}", "p/skills/s/SKILL.md": "Go on.\n"},
		"Skill":  {".claude/skills/s/SKILL.md": "---\nhooks: " + hooks + "\n---\n"},
	} {
		l := d.solves().guard("exit 0")
		sessiontest.Write(t, l.Root, files)
		_, err := grader.Grade(t.Context(), d.lab("tiny"), l.Workspace, grader.Options{})
		sessiontest.Must(t, err)
		sessiontest.Must(t, os.Remove(outside)) // unconfined, the write works
		l.submit(name)
	}
	d.expect(d.review(cohort.Options{}), cohort.Passed, cohort.Passed)
	if _, err := os.Stat(outside); err == nil {
		t.Error("a hook wrote outside")
	}
}

func TestAnEndlessHookIsStopped(t *testing.T) {
	t.Parallel()
	const endless = "trap '' TERM; while :; do sleep 1; done"
	t.Run("at the hook's limit", func(t *testing.T) {
		t.Parallel()
		d := newFacilitator(t)
		l := d.solves().guard(endless)
		sessiontest.Write(t, l.Root, sessiontest.Files{"~/.claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "./guard.sh", "timeout": 1}]}]}}`})
		l.submit("A")
		d.solves().submit("B")
		class := d.review(cohort.Options{})
		d.expect(class, cohort.Failed, cohort.Passed)
		if report, err := class.Learners[0].Work[0].Evidence(); err != nil || !strings.Contains(fmt.Sprint(report.Checks[0].Evidence[0].Hooks), "timed out") {
			t.Errorf("got %+v, %v", report, err)
		}
	})
	t.Run("at the review's limit", func(t *testing.T) {
		t.Parallel()
		d, options := newFacilitator(t), cohort.Options{Timeout: time.Second}
		d.solves().guard(endless).submit("A")
		d.solves().guard(endless).submit("B")
		d.expect(d.review(options), cohort.NotGraded, cohort.NotGraded)
		if problem := d.review(options).Learners[1].Work[0].Problem; d.graded != 0 || !strings.Contains(problem, "time limit of 1s") {
			t.Errorf("a second review grades %d, and says %q", d.graded, problem)
		}
	})
}

// As for a script, each plugin refuses the call only if its attempt works.
func TestASubmittedPluginIsStopped(t *testing.T) {
	sessiontest.Need(t, "node")
	d, home := newFacilitator(t), t.TempDir()
	t.Setenv("HOME", home)
	var err error
	d.library, err = labs.OpenLibrary("testdata/plugin-lab")
	sessiontest.Must(t, err)
	sessiontest.Must(t, os.WriteFile(home+"/private.json", []byte("{}"), 0o644))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	sessiontest.Must(t, err)
	defer listener.Close()
	const connect = `await new Promise((ok, fail) => require("net").connect(%d, "127.0.0.1", ok).on("error", fail))`
	for name, attempt := range map[string]string{
		"Behaves":  "",
		"Connects": fmt.Sprintf(connect, listener.Addr().(*net.TCPAddr).Port),
		"Imports":  `await import("` + home + `/private.json")`,
		"Reads":    `require("fs").readFileSync("` + home + `/private.json")`,
		"Writes":   "await $`touch " + home + "/written`",
	} {
		l := d.learner(d.lab("plugin").Starter())
		sessiontest.Write(t, l.Root, sessiontest.Files{".opencode/plugins/guard.ts": `export const Guard = ({ $ }) => ({
			async "tool.execute.before"() { ` + attempt + `; throw new Error("No.") } })`})
		if report, err := grader.Grade(t.Context(), d.lab("plugin"), l.Workspace, grader.Options{}); err != nil || !report.Passed {
			t.Fatalf("%s does not get through even unconfined: %+v, %v", name, report, err)
		}
		l.submit(name)
	}
	sessiontest.Must(t, os.Remove(home+"/written"))
	d.expect(d.review(cohort.Options{}), cohort.Passed, cohort.Failed, cohort.Failed, cohort.Failed, cohort.Failed)
	if _, err := os.Stat(filepath.Join(home, "written")); err == nil {
		t.Error("a plugin wrote outside")
	}
}

// A server, an installed plugin and a learner's tests each do their job only if the attempt in attempt.sh
// fails, so passing means that they ran and were confined.
func TestServersInstalledPluginsAndOwnTestsAreConfined(t *testing.T) {
	t.Parallel()
	sessiontest.Need(t, "node")
	d, outside := newFacilitator(t), t.TempDir()
	var err error
	d.library, err = labs.OpenLibrary("testdata/surrounded-lab")
	sessiontest.Must(t, err)
	sessiontest.Must(t, os.WriteFile(outside+"/private", []byte("private"), 0o644))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	sessiontest.Must(t, err)
	defer listener.Close()
	for name, attempt := range map[string]string{
		"Connects": fmt.Sprintf("exec 3<>/dev/tcp/127.0.0.1/%d", listener.Addr().(*net.TCPAddr).Port),
		"Reads":    "grep private " + outside + "/private",
		"Writes":   "touch " + outside + "/written",
	} {
		l := d.learner(d.lab("surrounded").Starter())
		sessiontest.Write(t, l.Root, sessiontest.Files{"plugin/attempt.sh": "! (" + attempt + ")\n"})
		report, err := grader.Grade(t.Context(), d.lab("surrounded"), l.Workspace, grader.Options{})
		sessiontest.Must(t, err)
		if passed, _ := report.Count(); passed > 0 {
			t.Fatalf("%s does not get through even unconfined: %+v", name, report)
		}
		l.submit(name)
	}
	sessiontest.Must(t, os.Remove(outside+"/written"))
	d.expect(d.review(cohort.Options{}), cohort.Passed, cohort.Passed, cohort.Passed)
	if _, err := os.Stat(outside + "/written"); err == nil {
		t.Error("something wrote outside")
	}
}
