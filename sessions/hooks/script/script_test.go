package script_test

import (
	"slices"
	"testing"

	"hooklab/sessions/hooks/script"
)

func TestNamesAreReadAlikeInEachLanguage(t *testing.T) {
	t.Parallel()
	for language, text := range map[script.Language]string{
		script.Shell:      `jq -r .cwd /path/absent # jq .absent`,
		script.Python:     "e = json.load(sys.stdin)  # e['absent']\nf\"{e['cwd']}\"",
		script.JavaScript: "const e = JSON.parse(readFileSync(0)); /* e.absent */ `${e?.cwd}`",
	} {
		if s := script.Read(language, text, script.Setting{}); !s.Names("cwd") || s.Names("absent") {
			t.Errorf("%s: it names cwd (%t), and what is in a comment or a path (%t)", language, s.Names("cwd"), s.Names("absent"))
		}
	}
}

// Edits are made at these places, so one outside the text would spoil a file.
func FuzzPlacesLieInTheText(f *testing.F) {
	f.Add("x=$(cat)\r\nif [[ $1 ]]; then cat <<E\n{\"a\": $x}\nE\n exit 1; fi; python3 -c 'print(1)' | jq -n '{a: .b}'; . $D/x")
	f.Add("import sys\ndef f(a):\n  try: print(f'{a!r:>{w}}', json.dumps({'é': a}), file=sys.stderr)\n  except: sys.exit(1 if a else 0)")
	f.Add("const {a: {b}, ...c} = JSON.parse(readFileSync(0)); if (b) console.log(`${{x: 1}}`); else process.exit(process.argv[2])")
	f.Add("print(")
	f.Add("\xff\xfe exit(\x00 ) } = process.env")
	f.Fuzz(func(t *testing.T, text string) {
		for _, language := range []script.Language{script.Shell, script.Python, script.JavaScript} {
			for _, span := range spans(script.Read(language, text, script.Setting{Dir: "/p", Env: func(string) string { return "/p" }})) {
				if span.Start < 0 || span.End < span.Start || span.End > len(text) {
					t.Fatalf("%s: %v is not in a text of %d bytes", language, span, len(text))
				}
			}
		}
	})
}

func spans(s *script.Script) (all []script.Span) {
	for _, use := range slices.Concat(s.Arguments, s.Variables, s.Words, s.Unquoted, s.Identifiers) {
		all = append(all, use.Span)
	}
	for _, p := range s.Prints {
		if all = append(all, p.Span, p.Literal); p.ToStderr != nil {
			all = append(all, p.ToStderr.Span)
		}
	}
	for _, exit := range s.Exits {
		all = append(all, exit.Span)
	}
	for _, l := range s.Launches {
		all = append(all, l.Span, l.Interpreter.Span)
	}
	return all
}
