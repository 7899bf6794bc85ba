package claude

import (
	"regexp"
	"slices"

	"hooklab/sessions/shell"
)

// Wrappers are programs that run another. Claude Code looks behind fewer of them the more it would grant.
var (
	readOnlyWrappers = []string{"timeout", "command"}
	allowWrappers    = append([]string{"nice", "nohup", "time", "stdbuf", "xargs"}, readOnlyWrappers...)
	allWrappers      = append([]string{"env", "sudo", "exec"}, allowWrappers...)

	wrapperOption = regexp.MustCompile(`^(-.*|\w+=.*|[\d.]+[smhd]?)$`)
	timeKeyword   = regexp.MustCompile(`(^|[;&|(\n])\s*time\s`)
)

// unwrap gives the command that some of the wrappers are asked to run.
func unwrap(words, wrappers []string) []string {
	for len(words) > 1 && slices.Contains(wrappers, words[0]) {
		for words = words[1:]; len(words) > 1 && wrapperOption.MatchString(words[0]); {
			words = words[1:]
		}
	}
	return words
}

// readWrapped reads a command with time as a wrapper, where a shell's parser takes it for syntax.
func readWrapped(command string) shell.Line {
	return shell.Read(timeKeyword.ReplaceAllString(command, "$1 'time' "), nil)
}
