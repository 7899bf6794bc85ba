package engine_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"hooklab/sessions"
	"hooklab/sessions/agents/claude"
	"hooklab/sessions/agents/droid"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

func TestAHookThatCannotOpenItsSocketsIsToldWhatToWrite(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		st.Skip(t, "only Linux refuses to open a socket by its path")
	}
	st.Need(t, "python3")
	for text, advice := range map[string]string{
		"cat /dev/stdin":                     "without naming it",
		"read -r line < /dev/fd/0":           "without naming it",
		`python3 -c "open('/dev/stdin')"`:    "sys.stdin",
		"echo {} > /dev/stdout":              "no redirection",
		"echo No. > /dev/stderr; exit 2":     ">&2",
		"cat | cat /dev/stdin; echo No. >&2": "",
	} {
		shot := sessions.Shot{Event: "PreToolUse"}
		why := st.Fire(t, claude.Agent{}, settings("PreToolUse", command(text)), shot).Events[0].Runs[0].Why
		st.Contains(t, text, why, advice)
		st.Equal(t, text+": mentions of sockets", strings.Count(why, "sockets"), hooks.Count(advice != ""))
		st.Equal(t, text+": taken for a missing script", strings.Contains(why, "missing"), false)

		files := st.Files{".factory/hooks.json": handlers("PreToolUse", command(text)).JSON()}
		stderr := st.Fire(t, droid.Agent{}, files, shot).Events[0].Runs[0].Stderr
		st.Equal(t, text+": fails on pipes", strings.Contains(stderr, "/dev/"), false)
	}
}

// turns prints the type of each of the transcript's lines, with a * for the feedback of a Stop hook.
const turns = `jq -j '.type + (if .isMeta then "*" else "" end) + " "' "$(jq -r .transcript_path)"`

func TestTheTranscriptHoldsTheTurnsSoFar(t *testing.T) {
	t.Parallel()
	st.Need(t, "jq")
	once := command("test -e again || { touch again; exit 2; }; " + turns)
	trace := st.Play(t, claude.Agent{}, settings("Stop", once), "steps: [{say: One.}, {say: Two.}]")
	st.Equal(t, "after being sent back", trace.Steps[1].Events[0].Runs[0].Stdout, "user assistant user* assistant ")
	for event, want := range map[string]string{"Stop": "user assistant ", "PreToolUse": "user assistant ", "SessionStart": ""} {
		f := st.Fire(t, claude.Agent{}, settings(event, command(turns)), sessions.Shot{Event: event})
		st.Equal(t, "a fired "+event, f.Events[0].Runs[0].Stdout, want)
	}
}

func TestTheTranscriptIsNeverAmongTheUsersOwnAndIsRemoved(t *testing.T) {
	st.Need(t, "jq")
	look := command(`f=$(jq -r .transcript_path); test -s "$f" && printf %s "$f"`)
	for _, own := range []bool{false, true} {
		site := st.Folder(t, settings("Stop", look))
		if own {
			t.Setenv("HOME", site.Home)
		}
		trace, err := sessions.Play(t.Context(), sessions.Request{Agent: claude.Agent{}, Site: site})
		st.Must(t, err)
		path := st.Event(t, trace.End, "Stop").Runs[0].Stdout
		st.Contains(t, "the path", path, "/.claude/projects/")
		st.Equal(t, "it is in the home folder", strings.HasPrefix(path, site.Home), !own)
		_, err = os.Stat(filepath.Dir(path))
		st.Equal(t, "its folder is gone", os.IsNotExist(err), true)
		st.Equal(t, "what is left in the home folder", st.Fingerprint(t, site.Home), "")
	}
}
