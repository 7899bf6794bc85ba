package claude

import (
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
	"hooklab/sessions/workspace"

	"mvdan.cc/sh/v3/syntax"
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

func (s *session) filesOf(action hooks.Action) (uses []fileUse) {
	if action.Path() != "" {
		return []fileUse{{workspace.Abs(s.Cwd, action.Path()), action.Read == ""}}
	}
	line := shell.Read(action.Shell, nil)
	if line.Opaque || unknownVariable(line) {
		return nil
	}
	for _, words := range line.Commands {
		uses = append(uses, s.operands(words)...)
	}
	for _, target := range line.Targets {
		uses = append(uses, fileUse{workspace.Abs(s.Cwd, target), true})
	}
	return uses
}

func (s *session) operands(words []string) (uses []fileUse) {
	writes := slices.Contains(fileWriters, words[0]) || editsInPlace(words)
	if !writes && !slices.Contains(fileReaders, words[0]) {
		return nil
	}
	for _, word := range words[1:] {
		if !strings.HasPrefix(word, "-") {
			uses = append(uses, fileUse{workspace.Abs(s.Cwd, word), writes})
		}
	}
	if slices.Contains(scriptFirst, words[0]) && len(uses) > 0 {
		return uses[1:]
	}
	return uses
}

func editsInPlace(words []string) bool {
	inPlace := func(word string) bool { return strings.HasPrefix(word, "-i") || word == "--in-place" }
	return words[0] == "sed" && slices.ContainsFunc(words, inPlace)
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
	return shell.ReadOnly(words) ||
		slices.Contains([]string{"git branch", "git branch -a", "git remote", "git remote -v"}, strings.Join(words, " "))
}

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

// opacity is how much of a command Claude Code cannot tell from its text.
type opacity int

const (
	transparent opacity = iota
	opaqueWords         // it knows the programs, but not all of their arguments
	opaque
)

// quotedMessage is the way that models pass a commit message. The program reads it as plain text.
var quotedMessage = regexp.MustCompile(`(?s)\$\(cat <<'\w+'\n.*?\n\w+\n\s*\)`)

func opacityOf(command string) opacity {
	command = quotedMessage.ReplaceAllString(command, "text")
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return transparent
	}
	for node := range syntax.Preorder(file) {
		if obscure(node) {
			return opaque
		}
	}
	if line := shell.Read(command, nil); line.Opaque || unknownVariable(line) {
		return opaqueWords
	}
	return transparent
}

func obscure(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.ForClause:
		for inner := range syntax.Preorder(node) {
			if _, varies := inner.(*syntax.ParamExp); varies {
				return true
			}
		}
	case *syntax.ProcSubst:
		return true
	case *syntax.Redirect:
		return node.Hdoc != nil && node.Word.Lit() != "" // an unquoted here-document
	case *syntax.CallExpr:
		return len(node.Args) > 0 && expands(node.Args[0].Parts) || slices.ContainsFunc(node.Args, func(word *syntax.Word) bool {
			return syntax.SplitBraces(&syntax.Word{Parts: slices.Clone(word.Parts)}) && strings.Contains(word.Lit(), ",")
		})
	}
	return false
}

func expands(parts []syntax.WordPart) bool {
	return slices.ContainsFunc(parts, func(part syntax.WordPart) bool {
		switch part := part.(type) {
		case *syntax.DblQuoted:
			return expands(part.Parts)
		case *syntax.ParamExp, *syntax.CmdSubst:
			return true
		}
		return false
	})
}

// unknownVariable reports whether a line's meaning depends on the environment. $HOME is taken as known.
func unknownVariable(line shell.Line) bool {
	unknown := func(name string) bool { return name != "HOME" && !slices.Contains(line.Assigns, name) }
	return slices.ContainsFunc(line.Variables, unknown)
}
