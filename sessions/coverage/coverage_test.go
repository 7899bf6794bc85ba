package coverage_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"hooklab/sessions/coverage"
	"hooklab/sessions/proc"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

const payload = `{"tool_input":{"command":"git push"}}`

type files = sessiontest.Files

// example is a hook whose scripts carry their own expectations: a line that should run ends in a comment of
// "ran", and the one that should decide in "decides".
type example struct {
	command string
	files   files
	how     coverage.How
}

// site is a project at a path with a space.
func site(t testing.TB, scripts files) workspace.Site {
	t.Helper()
	root, err := workspace.NewScratch("my project")
	sessiontest.Must(t, err)
	t.Cleanup(root.Remove)
	sessiontest.Write(t, root, scripts)
	return root.Sealed()
}

func spec(at workspace.Site, command string) proc.Spec {
	return proc.Spec{
		Path: "/bin/sh", Args: []string{"-c", command}, Dir: at.Project, Env: at.Env, Stdin: payload, Timeout: time.Minute,
	}
}

func traceSpec(t testing.TB, spec proc.Spec) (*coverage.Report, proc.Result) {
	t.Helper()
	dir, err := workspace.TempDir()
	sessiontest.Must(t, err)
	defer workspace.RemoveAll(dir)
	recording, err := coverage.Record(dir, spec.Dir)
	sessiontest.Must(t, err)
	result := proc.Run(t.Context(), recording.Instrument(spec))
	report, err := recording.Report(result)
	sessiontest.Must(t, err)
	return report, result
}

// trace runs a command plain and then traced, and holds the two to the same answer.
func trace(t *testing.T, command string, scripts files) *coverage.Report {
	t.Helper()
	at := site(t, scripts)
	plain := proc.Run(t.Context(), spec(at, command))
	report, traced := traceSpec(t, spec(at, command))
	if plain.Exit != traced.Exit || plain.Stdout != traced.Stdout || (plain.Stderr == "") != (traced.Stderr == "") {
		t.Errorf("plain: exit %d, %q, %q\ntraced: exit %d, %q, %q",
			plain.Exit, plain.Stdout, plain.Stderr, traced.Exit, traced.Stdout, traced.Stderr)
	}
	return report
}

func (e example) check(t *testing.T) {
	t.Helper()
	report := trace(t, e.command, e.files)
	var decided *coverage.Decision
	for name, text := range e.files {
		var want []int
		for i, line := range strings.Split(text, "\n") {
			if strings.HasSuffix(line, " ran") || strings.HasSuffix(line, " decides") {
				want = append(want, i+1)
			}
			if strings.HasSuffix(line, " decides") {
				decided = &coverage.Decision{File: name, Line: i + 1, How: e.how}
			}
		}
		if got := report.File(name).Lines; !slices.Equal(got, want) {
			t.Errorf("%s: lines %v ran, want %v", name, got, want)
		}
	}
	if decided != nil {
		decidedAt(t, report, decided.File, decided.Line, decided.How)
	}
}

func decidedAt(t *testing.T, report *coverage.Report, file string, line int, how coverage.How) {
	t.Helper()
	if d := report.Decided; d == nil || d.File != file || d.Line != line || d.How != how {
		t.Errorf("decided by %+v, want %s:%d by %s", d, file, line, how)
	}
}

// posixScripts run alike in dash and bash.
var posixScripts = map[string]example{
	"case": {how: coverage.Exited, files: files{"g.sh": `
cmd=$(jq -r .tool_input.command) # ran
case $cmd in # ran
  *"git pull"*)
    exit 0 ;;
  *"git push"*)
    echo "No pushing." >&2 # ran
    exit 2 ;; # decides
esac
exit 0`}},
	"functions and a trap": {how: coverage.Exited, files: files{"g.sh": `
set -eu # ran
tidy() {
  rc=$? # ran
  echo "left with $rc" # ran
}
trap tidy EXIT # ran
unused() {
  echo never
}
refuse() {
  echo "$1" >&2 # ran
  exit 2 # decides
}
if ! grep -q pull; then # ran
  refuse "no" # ran
else
  unused
fi`}},
	"set -e": {how: coverage.Crashed, files: files{"g.sh": `
set -e # ran
false && echo no # ran
! true # ran
false | true # ran
hit=$(echo abc | grep x) # decides
exit 2`}},
	"set -u": {how: coverage.Crashed, files: files{"g.sh": `
set -u # ran
echo "$missing" # decides
exit 0`}},
	"here-documents": {how: coverage.Printed, files: files{"g.sh": `
why=$(cat <<EOF # ran
it is $(basename "$0")
EOF
)
while read -r word; do # ran
  echo "$word" >/dev/null # ran
done <<-'END'
	a $0
	END
cat <<EOF | jq -c . # decides
{"reason": "$why"}
EOF
exit 0 # ran`}},
	"subshells and statuses": {how: coverage.Last, files: files{"g.sh": `
(exit 3) # ran
echo "was $?" # ran
{ false; } || [ $? = 1 ] || exit 9 # ran
sleep 30 & # ran
kill $! # ran
n=0; : $((n += 1)) "$(echo x >>once)" # ran
echo "$n $(wc -l <once) ` + "`echo \\\"old\\\" $0`" + `"; rm once # ran
for word in a "b c"; do # ran
  continue # ran
done
set -- one two; shift; IFS=1; echo "$@" # ran
test -f nothing # decides`}},
	"a sourced file": {how: coverage.Printed, files: files{"g.sh": `
. "$(dirname "$0")/lib/my lib.sh" # ran
deny "$(name)" # ran
name >/dev/null # ran`, "lib/my lib.sh": `# A library.
name() {
  echo "${0##*/}" # ran
}
deny() {
  printf '{"reason":"%s"}\n' "$1" # decides
}
return 0 # ran
echo never`}},
	"Latin-1": {how: coverage.Exited, files: files{"g.sh": "# caf\xe9\necho caf\xe9 é # ran\nexit 2 # decides"}},
	"a function in a pipeline": {how: coverage.Last, files: files{"g.sh": `
field() {
  sleep 0 # ran
  jq -r "$1" # ran
}
if field .tool_input.command | grep -q pull; then # decides
  exit 2
fi`}},
	"words over lines": {how: coverage.Crashed, files: files{"g.sh": `
>/dev/null X=1 jq -n ' # ran
  env.X' \
  --arg a b
no-such-program # decides`}},
}

func TestShellLines(t *testing.T) {
	sessiontest.Need(t, "dash", "bash")
	for name, e := range posixScripts {
		for _, e.command = range []string{"dash g.sh", "bash g.sh"} {
			t.Run(name+"/"+e.command, e.check)
		}
	}
	t.Run("bash", example{command: "hooks/g.sh", how: coverage.Exited, files: files{"hooks/g.sh": `#!/usr/bin/env bash
set -Eeuo pipefail # ran
trap 'echo trapped' ERR # ran
source "${BASH_SOURCE[0]%/*}/lib.sh" # ran
main() {
  local -a words=(git "pu sh") # ran
  local input; input=$(cat) # ran
  false | true || echo "${PIPESTATUS[*]}" # ran
  [[ -n ${unset:-} && $unset == x ]] && exit 7 # ran
  for ((i = 0; i < 2; i++)); do # ran
    (( i > 5 )) || echo "${words[i++]} $LINENO ${FUNCNAME[0]}" # ran
  done
  while read -r line; do echo "$line"; done < <(echo "$input") # ran
  if [[ $input =~ (git\ p[a-z]+) ]]; then # ran
    echo "${BASH_REMATCH[1]}" # ran
    exit 2 # decides
  fi
}
if [[ "${BASH_SOURCE[0]}" == "$0" ]]; then main "$@"; fi # ran`, "hooks/lib.sh": `echo "$BASH_SOURCE from ${BASH_SOURCE[1]}" # ran
if [[ ${BASH_SOURCE[0]} == "$0" ]]; then # ran
  exit 9
fi`}}.check)
}

var guards = files{
	"h/g.sh": "#!/bin/sh\nif grep -q push; then # ran\n  exit 2 # decides\nfi\nexit 0\n",
	"h/g.py": "#!/usr/bin/env python3\nimport sys # ran\nif 'push' in input(): # ran\n  sys.exit(2) # decides\nsys.exit(0)\n",
	"h/g.cjs": `#!/usr/bin/env node
if (/push/.test(require('fs').readFileSync(0))) { // ran
  process.exit(2); // decides
}
console.log(1);`,
}

func TestHoweverItIsLaunched(t *testing.T) {
	sessiontest.Need(t, "bash", "python3", "node", "timeout")
	for script, commands := range map[string][]string{
		"h/g.sh": {
			`"$PWD"/h/g.sh`, "cd h && ./g.sh", "bash -euo pipefail -- h/g.sh", "env -i PATH=$PATH h/g.sh", "exec h/g.sh",
			"timeout 60 sh h/g.sh", `bash -c '"$(pwd)/h/g.sh"'`, "PATH=h:$PATH; g.sh", "cat | h/g.sh", ". h/g.sh",
			`exec "$(pwd)/h/g.sh"`,
		},
		"h/g.py": {
			"h/g.py", "python3 -u h/g.py", "PYTHONPATH=h python3 -m g", "env PYTHONPATH=h python3 -m g", "python3 -uI h/g.py",
			"python3 -S -m h.g",
		},
		"h/g.cjs": {"h/g.cjs", "NODE_OPTIONS=--no-warnings node h/g.cjs"},
	} {
		for _, command := range commands {
			t.Run(command, example{command, files{script: guards[script]}, coverage.Exited}.check)
		}
	}
	for name, caller := range map[string]string{
		"a.sh":  "#!/bin/bash\nh/g.sh\n",
		"plain": "#!/bin/sh -e\nsh h/g.sh\necho never\n",
		"a.py":  "#!/usr/bin/env python3\nimport subprocess\nprint(subprocess.run(['h/g.sh']).returncode)\n",
		"a.mjs": "#!/usr/bin/env node\nimport { spawnSync } from 'node:child_process';\n" +
			"console.log(spawnSync('h/g.sh', { stdio: 'inherit' }).status);\n",
	} {
		t.Run("from "+name, func(t *testing.T) {
			report := trace(t, "./"+name, files{name: caller, "h/g.sh": guards["h/g.sh"]})
			sessiontest.Equal(t, "lines", fmt.Sprint(report.File("h/g.sh").Lines), "[2 3]")
			sessiontest.Equal(t, "the first file", report.Files[0].Name, name)
		})
	}
}

func TestPythonLines(t *testing.T) {
	sessiontest.Need(t, "python3")
	for name, e := range map[string]example{
		"a crash in an import": {how: coverage.Crashed, files: files{"g.py": `import rules # ran
rules.check() # ran
print("never")`, "rules.py": `import json # ran
def check(): # ran
    json.load(sys.stdin) # decides
    return 1`}},
		"a printed answer": {how: coverage.Printed, files: files{"g.py": `import json, sys # ran
def main(): # ran
    try: # ran
        json.loads("{") # ran
        return 1
    except ValueError: # ran
        json.dump({"decision": "block"}, sys.stdout) # decides
    print("noted", file=sys.stderr) # ran
    return 0 # ran
sys.exit(main()) # ran`}},
		"a file that hides a library": {how: coverage.Crashed, files: files{
			"g.py": "import json # ran\njson.loads('1') # decides", "json.py": "x = 1 # ran",
		}},
	} {
		for _, e.command = range []string{"python3 g.py", "python3 -S g.py"} {
			t.Run(name+"/"+e.command, e.check)
		}
	}
}

func TestNodeLines(t *testing.T) {
	sessiontest.Need(t, "node")
	t.Run("CommonJS", example{"node g.js", files{"g.js": `const { check } = require('./rules'); // ran
let input = ''; // ran
process.stdin.on('data', (chunk) => (input += chunk)); // ran
process.stdin.on('end', () => { // ran
  try {
    JSON.parse('{'); // ran
    console.log('never');
  } catch {
    check(input); // ran
  }
  console.log('never');
});
`, "rules.js": `exports.check = (input) => { // ran
  if (input.includes('pull')) { // ran
    return;
  }
  process.exit(2); // decides
};
`}, coverage.Exited}.check)
	t.Run("modules", example{"node g.mjs", files{"g.mjs": `import { deny } from './rules.mjs';
await null; // ran
console.log(JSON.stringify(deny())); // decides
process.exit(0); // ran
`, "rules.mjs": `export function deny() {
  return { decision: 'block' }; // ran
}
export function allow() {
  return {};
}
`}, coverage.Printed}.check)
	t.Run("a crash", example{"node g.mjs", files{
		"g.mjs": "const a = 1; // ran\nrequire('fs'); // decides\nconsole.log(a);\n",
	}, coverage.Crashed}.check)
	t.Run("exitCode", example{"node g.js", files{
		"g.js": "process.exitCode = 2; // decides\nconsole.error('no'); // ran",
	}, coverage.Exited}.check)
}

func TestASyntaxErrorDecides(t *testing.T) {
	sessiontest.Need(t, "dash", "bash", "python3", "node")
	for command, text := range map[string]string{
		"dash g.sh":    "echo one\n\nfi\necho two\n",
		"bash g.sh":    "echo one\n\nfi\necho two\n",
		"dash bash.sh": "echo one\n\ngrep x <<<y\n",
		"bash crlf.sh": "#!/bin/bash\r\necho one\r\ncase x in\r\n  x) ;;\r\nesac\r\n",
		"python3 g.py": "print(1)\n\nif x\n  pass\n",
		"node g.cjs":   "let a;\n\nif (;\n",
		"node g.mjs":   "let a;\n\nif (;\n",
	} {
		t.Run(command, func(t *testing.T) {
			name := strings.Fields(command)[1]
			decidedAt(t, trace(t, command, files{name: text}), name, 3, coverage.Crashed)
		})
	}
}

func TestShellStepsHaveValuesAndStatuses(t *testing.T) {
	sessiontest.Need(t, "bash")
	report := trace(t, "bash g.sh", files{"g.sh": `cmd=$(jq -r .tool_input.command)
no-such-linter "$cmd" 2>/dev/null | cat
[[ $cmd == *pull* ]] && exit 1
case "$cmd" in *push*) echo "No: $(echo $cmd)" >&2 ;; esac
exit 2
echo never`})
	var steps []string
	for _, step := range report.Steps[1:] {
		if step.Command == "cat" {
			continue // it runs beside the command before it
		}
		text := fmt.Sprint(step.Line, " ", step.Command)
		if step.Status != nil {
			text += fmt.Sprint(" → ", *step.Status)
		}
		if step.Tested {
			text += " tested"
		}
		steps = append(steps, text)
	}
	sessiontest.Same(t, "steps", strings.Join(steps, "\n"), `1 jq -r .tool_input.command → 0
1 cmd='git push' → 0
2 no-such-linter 'git push' 2>/dev/null → 127
3 [[ 'git push' == *pull* ]] → 1 tested
4 case 'git push' in
4 echo git push → 0
4 echo 'No: git push' >&2 → 0
5 exit 2 → 2`)
	sessiontest.Equal(t, "lines that could run", fmt.Sprint(report.File("g.sh").Runnable), "[1 2 3 4 5 6]")
}

func TestAnInlineCommandHasStepsAndNoFile(t *testing.T) {
	report := trace(t, "grep -q push && exit 2; exit 0", nil)
	sessiontest.Equal(t, "files", len(report.Files), 0)
	sessiontest.Equal(t, "steps", len(report.Steps), 2)
	decidedAt(t, report, report.Commands[0].Name, 1, coverage.Exited)
}

func TestWhatIsNotTracedIsExplained(t *testing.T) {
	sessiontest.Need(t, "perl", "python3")
	scripts := files{"g.pl": "#!/usr/bin/env perl\nexit 2;\n", "crlf.sh": "#!/bin/sh\r\nexit 2\r\n"}
	for command, note := range map[string]string{
		"./g.pl":            "g.pl is not traced, because it is run by perl",
		"env perl -w g.pl":  "g.pl is not traced, because it is run by perl",
		"python3 -c 'pass'": "it is in no file",
		"./crlf.sh":         "ends in CRLF",
	} {
		report := trace(t, command, scripts)
		sessiontest.Contains(t, command, strings.Join(report.Notes, "\n"), note)
		sessiontest.Equal(t, command+": files", len(report.Files), 0)
	}
}

func TestALongLoopIsCutShortAndItsEndIsStillSeen(t *testing.T) {
	sessiontest.Need(t, "python3", "node")
	for command, text := range map[string]string{
		"python3 g.py": "for i in range(30000):\n  x = i\nraise SystemExit(2)\n",
		"node g.js":    "for (let i = 0; i < 3e6; i++)\n  globalThis.x = i;\nprocess.exit(2);\n",
	} {
		name := strings.Fields(command)[1]
		report := trace(t, command, files{name: text})
		decidedAt(t, report, name, 3, coverage.Exited)
		sessiontest.Contains(t, command, strings.Join(report.Notes, "\n"), "too many steps")
	}
}

func BenchmarkTraceAThousandSteps(b *testing.B) {
	at := site(b, files{"g.sh": "#!/bin/sh\ni=0\nwhile [ $i -lt 500 ]; do\n  i=$((i + 1))\ndone\n"})
	for b.Loop() {
		traceSpec(b, spec(at, "./g.sh"))
	}
}

func TestErrorsThatAScriptCatches(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ program, file, text, want string }{
		{"python3", "g.py", "try:\n    {}['key']\nexcept Exception:\n    pass\n", "KeyError: 'key'"},
		{"node", "g.js", "try {\n  null.key;\n} catch {}\n", "TypeError: Cannot read"},
		{"node", "g.mjs", "try {\n  await import('./gone.mjs');\n} catch {}\n", "Cannot find module"},
	} {
		sessiontest.Need(t, c.program)
		found := trace(t, c.program+" "+c.file, files{c.file: c.text}).Errors
		if len(found) == 0 || found[0].File != c.file || found[0].Line != 2 || !strings.Contains(found[0].Text, c.want) {
			t.Errorf("%s: got %+v, want %s on line 2", c.file, found, c.want)
		}
	}
}
