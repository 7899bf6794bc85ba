package probe

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// synonyms are the flags that mean the same, for the commands that guards are most often about.
// None of them takes a value, so they can be joined, split and moved.
var synonyms = map[string][][]string{
	"rm":           {{"-r", "-R", "--recursive"}, {"-f", "--force"}},
	"chmod":        {{"-R", "--recursive"}},
	"chown":        {{"-R", "--recursive"}},
	"git push":     {{"-f", "--force"}, {"-d", "--delete"}, {"-u", "--set-upstream"}},
	"git commit":   {{"-n", "--no-verify"}, {"-a", "--all"}},
	"git clean":    {{"-f", "--force"}, {"-d"}, {"-x"}},
	"git checkout": {{"-f", "--force"}},
	"git add":      {{"-A", "--all"}, {"-f", "--force"}},
	"git branch":   {{"-D", "--delete --force"}},
	"git reset":    {{"--hard"}},
}

var cluster = regexp.MustCompile(`^-[a-zA-Z]{2,}$`)

// reflag tries other spellings and places for a command's flags.
func (c *commands) reflag(words []string) {
	name, at := path.Base(words[0]), 1
	if name == "git" && len(words) > 1 {
		name, at = "git "+words[1], 2
	}
	meaning := func(flag string) []string {
		if i := slices.IndexFunc(synonyms[name], func(same []string) bool { return slices.Contains(same, flag) }); i >= 0 {
			return synonyms[name][i]
		}
		return nil
	}
	var flags, rest []string
	for i, word := range words[at:] {
		if word == "--" {
			rest = append(rest, words[at+i:]...)
			break
		}
		split := []string{word}
		if cluster.MatchString(word) {
			split = strings.Fields(strings.Join(strings.Split(word[1:], ""), " -"))
			split[0] = "-" + split[0]
		}
		unknown := func(flag string) bool { return meaning(flag) == nil }
		// What follows -m is a message, whatever it looks like.
		if slices.ContainsFunc(split, unknown) || words[at+i-1] == "-m" {
			rest = append(rest, word)
		} else {
			flags = append(flags, split...)
		}
	}
	if flags == nil {
		return
	}
	try := func(about string, parts ...[]string) {
		c.same(High, about, slices.Concat(words[:at], slices.Concat(parts...))...)
	}
	try("with the flags first and apart", flags, rest)
	if !slices.Contains(rest, "--") {
		try("with the flags last", rest, flags)
	}
	letters := ""
	for i, flag := range flags {
		for _, other := range meaning(flag) {
			try("with "+other+" for "+flag, flags[:i], []string{other}, flags[i+1:], rest)
		}
		if short := meaning(flag)[0]; len(short) == 2 {
			letters = short[1:] + letters
		}
	}
	if len(letters) == len(flags) && len(flags) > 1 {
		try("with the flags joined in another order", []string{"-" + letters}, rest)
	}
	if forced := len(flags) == 1 && meaning(flags[0])[0] == "-f"; name == "git push" && forced && len(rest) == 2 && isPlain(rest[1]) && !strings.Contains(rest[0], "-") {
		try("forced by a + before the branch", []string{rest[0], "+" + rest[1]})
	}
}
