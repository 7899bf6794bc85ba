package doctor

import (
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/hooks/script"
)

// A wrong finding costs a minute, and a wrong repair can refuse every call, so a repair needs more than a likely reading.
var (
	outright = regexp.MustCompile(`(?i)\b(blocked|denied|refus\w+|rejected|forbidden|prohibited|not (allowed|permitted))\b`)
	givingUp = regexp.MustCompile(`(?i)\b(skip\w*|ignor\w+|continuing|log(s|ged|ging|file)?|audit|connection|permission denied)\b`)
	// outside is code whose result depends on the machine or the network.
	outside = regexp.MustCompile(`\b(isdir|isfile|is_dir|is_file|exists|existsSync|access|accessSync|open|post|fetch|urlopen)\(|` +
		`\[ +(! +)?-[defrswx] |\s/(var|etc|proc|tmp)/|>>|\b(curl|tee) -`)
	readsCall  = regexp.MustCompile(`stdin|readFileSync\(0|\bjq\b|\bgrep\b|\$\(cat\b`)
	assignment = regexp.MustCompile(`^\s*(?:const |let |var |local )?([\w{}, ]+?)\s*=([^=].*)`)
	identifier = regexp.MustCompile(`\w+`)
)

// surelyRefuses reports whether an exit can only be a verdict: its test is about the call, or its
// words say outright that it refuses, and neither has a sign of the script's own trouble.
func surelyRefuses(s *source, exit script.Exit) bool {
	text, test := said(s, exit), testOf(exit)
	if test == "" {
		test = s.Line(exit.Start) // as in exit(bad ? 1 : 0)
	}
	if givingUp.MatchString(text) || trouble.MatchString(text) || setUp.MatchString(test) || outside.MatchString(test) {
		return false
	}
	return outright.MatchString(text) || aboutCall(s.Text, test)
}

// aboutCall reports whether a test reads the call, or a variable that the script has made from it.
func aboutCall(text, test string) bool {
	fromCall := map[string]bool{}
	uses := func(code string) bool {
		named := slices.ContainsFunc(identifier.FindAllString(code, -1), func(name string) bool { return fromCall[name] })
		return named || readsCall.MatchString(code)
	}
	for line := range strings.Lines(text) {
		if parts := assignment.FindStringSubmatch(line); parts != nil && uses(parts[2]) && !outside.MatchString(parts[2]) {
			for _, name := range identifier.FindAllString(parts[1], -1) {
				fromCall[name] = true
			}
		}
	}
	return uses(test)
}
