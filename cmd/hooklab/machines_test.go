package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"hooklab/sessions/sessiontest"
)

const hostileGitConfig = `[core]
	hooksPath = ~/template/hooks
	autocrlf = true
	fsmonitor = ~/template/hooks/pre-commit
	excludesFile = ~/.config/git/ignore
[commit]
	gpgSign = true
[gpg]
	program = false
[init]
	templateDir = ~/template
	defaultBranch = trunk
[url "/nowhere/"]
	insteadOf = ../
`

func TestALabCanBePassedOnOddMachines(t *testing.T) {
	t.Parallel()
	for name, arrange := range map[string]func(*learner){
		"hostile git settings": func(l *learner) {
			l.write(filepath.Join(l.home, ".gitconfig"), hostileGitConfig)
			l.write(filepath.Join(l.home, ".config/git/ignore"), "*\n")
			l.write(filepath.Join(l.home, ".config/git/attributes"), "* text eol=crlf\n")
			l.write(filepath.Join(l.home, "template/hooks/pre-commit"), "#!/bin/sh\ntouch \""+l.scratch+"/ran\"\nexit 1\n")
			l.env = l.env.With("GIT_DIR", "/nowhere", "GIT_WORK_TREE", "/nowhere", "GIT_INDEX_FILE", "/nowhere/index",
				"GIT_CONFIG_COUNT", "1", "GIT_CONFIG_KEY_0", "core.bare", "GIT_CONFIG_VALUE_0", "true")
		},
		"umask 077": func(l *learner) { l.through = after("umask 077") },
		"umask 000": func(l *learner) { l.through = after("umask 000") },
		"spaces and accents": func(l *learner) {
			l.scratch = filepath.Join(l.scratch, "données à l'essai")
			sessiontest.Must(l.t, os.Mkdir(l.scratch, 0o755))
			l.env = l.env.With("TMPDIR", l.scratch, "HOOKLAB_HOME", filepath.Join(l.home, "mes leçons d'été"))
		},
		"a home behind a link": func(l *learner) {
			sessiontest.Must(l.t, os.Symlink(l.t.TempDir(), l.store().Dir))
		},
		"a relative home and no HOME": func(l *learner) { l.env = l.env.Without("HOME").With("HOOKLAB_HOME", "here") },
		"not root": func(l *learner) {
			if os.Getuid() == 0 {
				l.unshare("--user", "--map-user=1000", "--map-group=1000")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := newLearner(t)
			arrange(l)
			l.passLab()
		})
	}
}

// after runs hooklab after a shell command.
func after(command string) []string { return []string{"sh", "-ec", command + `; exec "$@"`, "sh"} }

// unshare runs hooklab in new namespaces.
func (l *learner) unshare(flags ...string) {
	l.t.Helper()
	if said, err := exec.Command("unshare", append(flags, "true")...).CombinedOutput(); err != nil {
		sessiontest.Skip(l.t, fmt.Sprintf("no namespace can be made: %v %s", err, said))
	}
	l.through = append([]string{"unshare"}, flags...)
}

// mount runs hooklab with mounts of its own.
func (l *learner) mount(format string, args ...any) {
	l.t.Helper()
	l.unshare("--map-root-user", "--mount")
	l.through = append(l.through, after("mount "+fmt.Sprintf(format, args...))...)
}

func TestAFullDiskIsNeverAVerdict(t *testing.T) {
	t.Parallel()
	l := newLearner(t)
	l.expect(exitFine, "", "solution", "tiny", "--apply", "-y")
	for _, room := range []string{"size=4k", "size=64k", "size=128k", "size=192k", "size=256k", "size=384k", "nr_inodes=30", "nr_inodes=90"} {
		l.mount(`-t tmpfs -o %s none "$TMPDIR"`, room)
		l.expect(exitUnable, "set TMPDIR", "check", "tiny")
	}
	l.mount(`-t tmpfs -o size=8m none "$TMPDIR"`)
	l.expect(exitFine, "1 of 1", "check", "tiny")
	for _, room := range []string{"4k", "24k", "40k", "56k"} {
		l.mount(`-t tmpfs -o size=%s none "$HOME/hooklab"`, room)
		l.expect(exitUnable, "free some space", "start", "tiny")
	}
}

func TestAScratchDiskThatRunsNothingIsNeverAVerdict(t *testing.T) {
	t.Parallel()
	l := newLearner(t)
	l.expect(exitFine, "", "solution", "tiny", "--apply", "-y")
	l.mount(`-t tmpfs -o noexec none "$TMPDIR"`)
	l.expect(exitUnable, "mounted noexec", "check", "tiny")
	l.expect(exitFailed, "mounted noexec", "setup")
}

func TestAProjectIsCopiedWhereNoOverlayCanBeHad(t *testing.T) {
	t.Parallel()
	l := newLearner(t)
	l.expect(exitFine, "", "solution", "tiny", "--apply", "-y")
	l.unshare("--map-root-user")
	l.expect(exitFine, "overlay: your projects", "setup")
	l.through = append(l.through, after("echo 0 > /proc/sys/user/max_user_namespaces")...)
	l.expect(exitFine, "copy: your projects", "setup")
	l.expect(exitFine, "✗ blocked", "fire", "PreToolUse", "--dir", l.project(), "-y")
	l.env = l.env.With("HOOKLAB_ISOLATION", "overlay")
	l.expect(exitUnable, "does not allow a user namespace", "fire", "PreToolUse", "--dir", l.project(), "-y")
}

func TestAReadOnlyHomeCanStillBeGraded(t *testing.T) {
	t.Parallel()
	l := newLearner(t)
	l.expect(exitFine, "", "start", "tiny")
	l.mount(`--bind -o ro "$HOME/hooklab" "$HOME/hooklab"`)
	l.expect(exitFailed, "The verdict is not saved", "check", "tiny")
	l.expect(exitUnable, "set HOOKLAB_HOME", "reset", "tiny", "-y")
	l.expect(exitFailed, "not ready", "setup")
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	t.Parallel()
	l := newLearner(t)
	l.expect(exitFine, "", "start", "tiny")
	l.env = l.env.With("PATH", t.TempDir())
	l.expect(exitUnable, "needs git on your PATH", "reset", "tiny", "-y")
	l.expect(exitUnable, "needs git on your PATH", "check", "tiny")
	l.expectNoDrafts()
	l.env = l.env.Without("HOME")
	l.expect(exitUnable, "HOME is not set", "list")
}

func TestAClosedPipeEndsACommandQuietly(t *testing.T) {
	t.Parallel()
	l := newLearner(t)
	reader, writer, err := os.Pipe()
	sessiontest.Must(t, err)
	defer writer.Close()
	sessiontest.Must(t, reader.Close())
	var said strings.Builder
	cmd := l.command(t, "solution", "tiny", "-y")
	cmd.Stdout, cmd.Stderr = writer, &said
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != exitUnable || said.Len() > 0 {
		t.Errorf("it ended with %v, and said %q", err, said.String())
	}
	l.expectTidy(t)
}
