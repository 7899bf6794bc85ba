package claude

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/shell"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

const (
	bashTimeout = 2 * time.Minute
	stateKnown  = " (file state is current in your context — no need to Read it back)"
)

// result is what a tool gives back.
type result struct {
	told           string
	failed         bool
	response       *doc.Node // for PostToolUse
	wrote, content string
	movedTo        string // the folder that a command ended in
}

// knowledge is a file as it was when the model last read or changed it.
type knowledge struct {
	text  string
	whole bool // the model has seen all of it
}

func failure(told string) result { return result{told: told, failed: true} }

// run carries out a call. Results name its file as the model spelt it.
func (c *conversation) run(ctx context.Context, out *hooks.Outcome, call hooks.Call, spelt string) result {
	path := workspace.Abs(c.cwd, call.Input.Get("file_path").Str())
	switch call.Tool {
	case "Bash":
		return c.bash(ctx, call.Input)
	case "Read":
		return c.readFile(path, call.Input)
	case "Write":
		return c.writeFile(path, spelt, call.Input.Get("content").Str())
	case "Edit":
		return c.editFile(path, spelt, call.Input)
	case "Glob", "Grep":
		return c.search(call)
	}
	if server, ok := c.serverOf(call.Tool); ok {
		return c.callServer(ctx, server, call)
	}
	out.Note = "hooklab raises the hooks for " + call.Tool + " but does not carry out the tool."
	return result{response: doc.Object()}
}

func (c *conversation) bash(ctx context.Context, input *doc.Node) result {
	command := tools.Command{
		Text: input.Get("command").Str(), Dir: c.cwd, DirFile: c.notes.Path("cwd"), BashName: "/bin/bash",
		Env:     tools.Exports(ctx, c.host, c.notes.Path("env.sh"), c.env()),
		Timeout: cmp.Or(time.Duration(input.Get("timeout").Float())*time.Millisecond, bashTimeout),
	}
	ran, dir := command.Run(ctx, c.host)
	output := strings.TrimRight(strings.TrimLeft(inOwnGrepsWords(command.Text, ran.Stdout), "\n"), " \t\r\n")
	if ran.TimedOut {
		output = strings.TrimSpace("Command timed out\n" + output)
	}
	if ran.Exit != 0 && (ran.Exit != 1 || !answersByStatus(command.Text)) {
		return failure(strings.TrimSpace(fmt.Sprintf("Exit code %d\n%s", ran.Exit, output)))
	}
	r := result{told: cmp.Or(output, "(Bash completed with no output)"), response: bashResponse(output)}
	if commands := shell.Read(command.Text, nil).Commands; len(commands) == 1 && len(commands[0]) == 2 && commands[0][0] == "cat" {
		c.known[workspace.Abs(c.cwd, commands[0][1])] = knowledge{ran.Stdout, true} // as good as a Read
	}
	r.movedTo = dir
	if _, inside := workspace.Within(c.host.Dir(), dir); inside {
		c.cwd = dir
	} else {
		c.cwd = c.host.Dir()
		r.told = strings.TrimSpace(output + "\nShell cwd was reset to " + c.cwd)
	}
	return r
}

var grepFindsNoFile = regexp.MustCompile(`(?m)^grep: (.+: No such file or directory)$`)

// inOwnGrepsWords rewords a missing file as ugrep does, which the program puts in place of a plain grep.
func inOwnGrepsWords(command, output string) string {
	if !slices.ContainsFunc(shell.Read(command, nil).Commands, func(words []string) bool { return words[0] == "grep" }) {
		return output
	}
	return grepFindsNoFile.ReplaceAllString(output, "ugrep: warning: $1")
}

// answersByStatus reports whether a command ends in a program whose exit 1 is an answer and no error.
func answersByStatus(command string) bool {
	commands := shell.Read(command, nil).Commands
	return len(commands) > 0 && slices.Contains([]string{"grep", "rg", "diff", "find", "test", "["}, commands[len(commands)-1][0])
}

func (c *conversation) readFile(path string, input *doc.Node) result {
	text, err := c.host.Site.Files.Read(path)
	if err != nil {
		return failure(c.unreadable(err))
	}
	first := max(int(input.Get("offset").Float()), 1)
	lines := tools.Window(text, first-1, int(input.Get("limit").Float()))
	c.known[path] = knowledge{text, input.Get("offset") == nil && input.Get("limit") == nil}
	var numbered strings.Builder
	for i, line := range lines {
		fmt.Fprintf(&numbered, "%d\t%s\n", first+i, line)
	}
	told := strings.TrimSpace(numbered.String())
	if text == "" {
		told = "<system-reminder>Warning: the file exists but the contents are empty.</system-reminder>"
	}
	return result{told: told, response: readResponse(path, lines, first, strings.Count(text, "\n")+1)}
}

func (c *conversation) writeFile(path, spelt, content string) result {
	var before *string
	told := "File created successfully at: " + spelt
	if text, err := c.host.Site.Files.Read(path); err == nil {
		before, told = &text, "The file "+spelt+" has been updated successfully."
	}
	if err := c.host.Site.Files.Write(path, content); err != nil {
		return failure(err.Error())
	}
	c.known[path] = knowledge{content, true}
	return result{told: told + stateKnown, response: writeResponse(path, before, content), wrote: path, content: content}
}

func (c *conversation) editFile(path, spelt string, input *doc.Node) result {
	before, err := c.host.Site.Files.Read(path)
	after, invalid := c.edited(input, before, err)
	if invalid != "" {
		return failure(invalid)
	}
	if err := c.host.Site.Files.Write(path, after); err != nil {
		return failure(err.Error())
	}
	told := "The file " + spelt + " has been updated successfully."
	if input.Get("replace_all").True() {
		told = "The file " + spelt + " has been updated. All occurrences were successfully replaced."
	}
	current := c.known[path] == knowledge{before, true} || before == ""
	if current {
		told += stateKnown
	}
	c.known[path] = knowledge{after, current}
	return result{told: told, response: editResponse(input, before, after), wrote: path, content: after}
}

func (c *conversation) search(call hooks.Call) result {
	dir, pattern := workspace.Abs(c.cwd, call.Input.Get("path").Str()), call.Input.Get("pattern").Str()
	found := tools.Glob(c.host.Site.Files, dir, pattern)
	if call.Tool == "Grep" {
		var err error
		if found, err = tools.Grep(c.host.Site.Files, dir, pattern); err != nil {
			return failure(err.Error())
		}
	}
	told := cmp.Or(strings.Join(found, "\n"), "No files found")
	if call.Tool == "Grep" && len(found) > 0 {
		told = fmt.Sprintf("Found %d file%s\n%s", len(found), plural(len(found)), told)
	}
	return result{
		told:     told,
		response: doc.Object("filenames", doc.Array(found...), "numFiles", len(found)),
	}
}

func plural(count int) string { return strings.Repeat("s", hooks.Count(count != 1)) }
