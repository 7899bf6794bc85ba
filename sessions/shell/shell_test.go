package shell_test

import (
	"fmt"
	"strings"
	"testing"

	"hooklab/sessions/proc"
	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/shell"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) { st.Seeded(m) }

func TestRead(t *testing.T) {
	t.Parallel()
	const command = `A=1 "$DIR"/a.sh 'b c' && (ls | wc) ; echo $(pwd)`
	line := shell.Read(command, func(string) string { return "/my dir" })
	st.Equal(t, "commands", fmt.Sprintf("%q", line.Commands), `[["/my dir/a.sh" "b c"] ["ls"] ["wc"] ["echo" "$(pwd)"] ["pwd"]]`)
	st.Equal(t, "the rest", fmt.Sprint(line.Variables, line.Assigns, line.Opaque), "[DIR] [A] true")
	st.Equal(t, "with no lookup", shell.Read(command, nil).Commands[0][0], `"$DIR"/a.sh`)
}

func TestReadOnly(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]bool{
		"ls -l | wc": true, "git status && cat a 2>&1": true, "grep a b >/dev/null": true, "cat <a": true, "echo a >&2": true,
		"git": false, "git push": false, "ls; rm a": false, "echo a >b": false, "echo a &>>b": false, "echo a >&b": false,
		"echo $(ls)": false, "cat <(ls)": false, "ls 'open": false,
	} {
		st.Equal(t, command, shell.Read(command, nil).ReadOnly(), want)
	}
}

func TestStages(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]string{
		"ls": `["ls"]`, "a | b |& c": `["a" "b" "c"]`, "a && b | c; d": `["a && b" "c; d"]`,
		"a $(b | c) '|' || (d | e)": `["a $(b | c) '|' || (d | e)"]`, "a | 'open": `["a | 'open"]`,
	} {
		st.Equal(t, command, fmt.Sprintf("%q", shell.Stages(command)), want)
	}
}

func TestQuotedTextIsOneWordToARealShell(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		text := rapid.StringMatching(`[ -~é\n\t\x1b]{0,12}`).Draw(rt, "text")
		r := proc.Run(t.Context(), proc.Spec{Path: "/bin/sh", Args: []string{"-c", "printf '[%s]' " + shell.Quote(text)}, Dir: t.TempDir()})
		if r.Stdout != "["+text+"]" {
			rt.Fatalf("%q arrived as %q", text, r.Stdout)
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{`a "$b" ${c:-d} $((1+2)) ~/e`, "cat <<E\n$x\nE", "f() { a[1]=b; }", "`a \\`b\\``", "a ${b:=c} $((d++)) ${e/x/y}", "a\\\r\nb $'\\x41'"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, command string) {
		for _, lookup := range []func(string) string{nil, strings.ToUpper} {
			for _, words := range shell.Read(command, lookup).Commands {
				if len(words) == 0 {
					t.Fatalf("%q has a command with no words", command)
				}
			}
		}
	})
}
