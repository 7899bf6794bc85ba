package claude

import (
	"slices"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
	"hooklab/sessions/workspace"
)

// The programs whose operands Claude Code takes for files. It cannot see into any other.
var (
	fileWriters = []string{"touch", "mkdir", "rm", "rmdir", "cp", "mv", "tee"}
	fileReaders = []string{"cd", "cat", "head", "tail", "ls", "wc", "sort", "stat", "diff", "file", "grep", "sed", "jq"}
	// scriptFirst take a pattern or a script before their files.
	scriptFirst = []string{"grep", "sed", "jq"}
)

// fileUse is a file that a call plainly reads or changes.
type fileUse struct {
	path   string
	writes bool
}

func (c *conversation) filesOf(action hooks.Action) (uses []fileUse) {
	if action.Path() != "" {
		return []fileUse{{workspace.Abs(c.cwd, action.Path()), action.Read == ""}}
	}
	line := shell.Read(action.Shell, nil)
	if line.Opaque || unknownVariable(line) {
		return nil
	}
	for _, words := range line.Commands {
		uses = append(uses, c.operands(words)...)
	}
	for _, target := range line.Targets {
		uses = append(uses, fileUse{workspace.Abs(c.cwd, target), true})
	}
	return uses
}

func (c *conversation) operands(words []string) (uses []fileUse) {
	writes := slices.Contains(fileWriters, words[0]) || editsInPlace(words)
	if !writes && !slices.Contains(fileReaders, words[0]) {
		return nil
	}
	for _, word := range words[1:] {
		if !strings.HasPrefix(word, "-") {
			uses = append(uses, fileUse{workspace.Abs(c.cwd, word), writes})
		}
	}
	if slices.Contains(scriptFirst, words[0]) && len(uses) > 0 {
		return uses[1:]
	}
	return uses
}

func editsInPlace(words []string) bool {
	return words[0] == "sed" && slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "-i") || word == "--in-place" })
}

// onlyReads reports whether Claude Code runs a simple command without asking.
func onlyReads(words []string) bool {
	has := func(flags ...string) bool {
		return slices.ContainsFunc(words[1:], func(word string) bool { return slices.Contains(flags, word) })
	}
	switch words[0] {
	case "uname", "id", "du", "file", "seq", "realpath", "jq", "[":
		return true
	case "find":
		return !has("-delete", "-exec", "-execdir", "-ok", "-fprint")
	case "sort":
		return !has("-o")
	case "sed":
		return has("-n") && !editsInPlace(words)
	}
	return shell.ReadOnly(words) || slices.Contains([]string{"git branch", "git branch -a", "git remote", "git remote -v"}, strings.Join(words, " "))
}
