package claude

import (
	"cmp"
	"errors"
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

// knownFile is a file as it was when the model last read or changed it.
type knownFile struct {
	text      string
	whole     bool // the model has seen all of it
	readAt    int  // the count of messages when the Read tool gave it
	forgotten bool // a compaction has taken it out of the model's context
}

// knownFiles are those of the conversation at hand. A subagent begins with none, and so does a cleared session.
func (s *session) knownFiles() map[string]knownFile {
	id := s.ID.String() + s.agentID()
	if s.known[id] == nil {
		s.known[id] = map[string]knownFile{}
	}
	return s.known[id]
}

// forgetFiles follows a compaction. What was read in the last turn is kept with that turn.
func (s *session) forgetFiles() {
	for path, file := range s.knownFiles() {
		if file.readAt != s.Messages {
			s.knownFiles()[path] = knownFile{forgotten: true}
		}
	}
}

// Overlaps implements hooks.Overlapper.
func (*session) Overlaps(call hooks.Call) bool {
	if command := profile.Action(call).Shell; command != "" {
		line := shell.Read(command, nil)
		changes := func(words []string) bool { return !onlyReads(unwrap(words, readOnlyWrappers)) }
		plain := opacityOf(command) == transparent && len(line.Targets)+len(line.Assigns) == 0
		return plain && !slices.ContainsFunc(line.Commands, changes)
	}
	return slices.Contains([]string{"Read", "Glob", "Grep", "WebFetch", "WebSearch"}, call.Tool)
}

// Delegation implements hooks.Rules.
func (s *session) Delegation(task hooks.Subagent) hooks.Call {
	call := s.Defaults.Delegation(task)
	call.Input = call.Input.With("run_in_background", false)
	return call
}

var builtInSubagents = []string{"claude", "Explore", "general-purpose", "Plan", "statusline-setup"}

// findSubagent is an error for a type that neither the program nor a file defines.
func (s *session) findSubagent(kind string) error {
	known := slices.Concat(builtInSubagents, s.Config.Subagents)
	if kind == "" || slices.ContainsFunc(known, func(name string) bool { return strings.EqualFold(name, kind) }) {
		return nil
	}
	slices.SortFunc(known, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	return fmt.Errorf("Agent type '%s' not found. Available agents: %s", kind, strings.Join(slices.Compact(known), ", "))
}

// Job implements hooks.Rules.
func (s *session) Job(call hooks.Call) hooks.Job {
	job, in := profile.JobFor(call, s.Cwd), call.Input
	switch call.Tool {
	case "Bash":
		job.Env, job.Preludes, job.ShellName = s.env(), s.envFiles, "/bin/bash"
		job.FollowCd = s.Subagent == nil // each command of a subagent starts in the same folder
		job.Timeout = cmp.Or(time.Duration(in.Get("timeout").Float())*time.Millisecond, bashTimeout)
	case "Edit":
		before, err := s.Site.Files.Read(job.Path)
		after, invalid := s.edited(in, before, err)
		if job.Kind, job.Text = hooks.WriteFile, after; invalid != "" {
			job.Err = errors.New(invalid)
		}
	case "Agent":
		job.Err = s.findSubagent(in.Get("subagent_type").Str())
	case skillTool:
		job.Kind, job.Text = hooks.Respond, "Launching skill: "+skillName(call)
	case "Glob":
		job.Kind, job.Dir, job.Globs = hooks.Search, workspace.Abs(s.Cwd, in.Get("path").Str()), []string{in.Get("pattern").Str()}
	case "Grep":
		job.Kind, job.Dir, job.Grep, job.Text = hooks.Search, workspace.Abs(s.Cwd,
			in.Get("path").Str()), true, in.Get("pattern").Str()
	}
	if job.Kind == hooks.CallServer {
		job.Server, job.Tool, _ = s.Served(call.Tool) // the call was valid, so there is one
	}
	return job
}

// Tell implements hooks.Rules.
func (s *session) Tell(o hooks.Occurrence) hooks.Report {
	switch kind, err := o.Job.Kind, o.Result.Err; {
	case errors.Is(err, hooks.ErrSubagentInterrupted):
		return hooks.Report{Told: "[Request interrupted by user for tool use]", Failed: true}
	case errors.Is(err, hooks.ErrSubagentHalted):
		return tellReport(o.Call, "(Subagent completed but returned no output.)")
	case err != nil && kind == hooks.ReadFile:
		return hooks.Report{Told: s.unreadable(err), Failed: true}
	case err != nil:
		return hooks.Report{Told: err.Error(), Failed: true}
	case kind == hooks.RunCommand:
		return s.tellCommand(o.Job.Text, o.Result)
	case kind == hooks.ReadFile:
		return s.tellRead(o.Job.Path, o.Result.Text, o.Call.Input)
	case o.Result.Changes != nil:
		return s.tellChange(o)
	case kind == hooks.Search:
		return tellSearch(o.Result.Found, o.Job.Grep)
	case kind == hooks.CallServer:
		response := mcpResponse(o.Job.Server.Name, o.Result.MCP)
		told := cmp.Or(shown(o.Call, response, ""), "("+o.Call.Tool+" completed with no output)")
		return hooks.Report{Told: told, Response: response}
	case o.Call.Tool == skillTool:
		s.useSkill(skillName(o.Call))
		return hooks.Report{Told: o.Job.Text, Response: doc.Object("success", true, "commandName", skillName(o.Call))}
	case kind == hooks.RunSubagent:
		return tellReport(o.Call, cmp.Or(o.Result.Text, hooks.DefaultSay))
	}
	return hooks.Report{Response: doc.Object()}
}

func tellReport(delegation hooks.Call, report string) hooks.Report {
	in := delegation.Input
	response := doc.Object("status", "completed", "prompt", in.Get("prompt"), "agentType", in.Get("subagent_type"))
	return hooks.Report{Told: report, Response: response.With("content", textBlocks(report))}
}

func (s *session) tellCommand(command string, result hooks.Result) hooks.Report {
	output := strings.TrimRight(strings.TrimLeft(inOwnGrepsWords(command, result.Text), "\n"), " \t\r\n")
	if result.Process.TimedOut {
		output = strings.TrimSpace("Command timed out\n" + output)
	}
	if exit := result.Process.Exit; exit != 0 && (exit != 1 || !answersByStatus(command)) {
		return hooks.Report{Told: strings.TrimSpace(fmt.Sprintf("Exit code %d\n%s", exit, output)), Failed: true}
	}
	if all := shell.Read(command, nil).Commands; len(all) == 1 && len(all[0]) == 2 && all[0][0] == "cat" {
		s.knownFiles()[workspace.Abs(s.Cwd, all[0][1])] = knownFile{text: result.Text, whole: true} // as good as a Read
	}
	report := hooks.Report{Told: cmp.Or(output, "(Bash completed with no output)"), Response: bashResponse(output), Cwd: result.Dir}
	if _, inside := workspace.Within(s.Dir, cmp.Or(result.Dir, s.Cwd)); !inside {
		report.Told, report.Cwd = strings.TrimSpace(output+"\nShell cwd was reset to "+s.Dir), s.Dir
	}
	return report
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

func plural(count int) string { return strings.Repeat("s", hooks.Count(count != 1)) }

func (s *session) tellRead(path, text string, input *doc.Node) hooks.Report {
	first := max(int(input.Get("offset").Float()), 1)
	lines := tools.Window(text, first-1, int(input.Get("limit").Float()))
	whole := input.Get("offset") == nil && input.Get("limit") == nil
	s.knownFiles()[path] = knownFile{text: text, whole: whole, readAt: s.Messages}
	var numbered strings.Builder
	for i, line := range lines {
		fmt.Fprintf(&numbered, "%d\t%s\n", first+i, line)
	}
	told := strings.TrimSpace(numbered.String())
	if text == "" {
		told = "<system-reminder>Warning: the file exists but the contents are empty.</system-reminder>"
	}
	return hooks.Report{Told: told, Response: readResponse(path, lines, first, strings.Count(text, "\n")+1)}
}

// tellChange names the file as the model spelt it, unless a hook chose another.
func (s *session) tellChange(o hooks.Occurrence) hooks.Report {
	change, spelt := o.Result.Changes[0], o.Call.Input.Get("file_path").Str()
	if spelt == s.Receive(o.Given).Input.Get("file_path").Str() {
		spelt = o.Given.Input.Get("file_path").Str()
	}
	report := hooks.Report{Told: "The file " + spelt + " has been updated successfully.", Response: writeResponse(change)}
	current, before := true, s.knownFiles()[change.Path]
	if o.Call.Tool == "Edit" {
		report.Response = editResponse(o.Call.Input, change.Before, change.After)
		current = before.whole && before.text == change.Before || change.Before == ""
		if o.Call.Input.Get("replace_all").True() {
			report.Told = "The file " + spelt + " has been updated. All occurrences were successfully replaced."
		}
	} else if change.Operation == hooks.Create {
		report.Told = "File created successfully at: " + spelt
	}
	s.knownFiles()[change.Path] = knownFile{text: change.After, whole: current, forgotten: before.forgotten && !current}
	if current {
		report.Told += stateKnown
	}
	return report
}

func tellSearch(found []string, grep bool) hooks.Report {
	told := cmp.Or(strings.Join(found, "\n"), "No files found")
	if grep && len(found) > 0 {
		told = fmt.Sprintf("Found %d file%s\n%s", len(found), plural(len(found)), told)
	}
	return hooks.Report{Told: told, Response: doc.Object("filenames", doc.Array(found...), "numFiles", len(found))}
}

// shown is what the model reads of a replaced output. One of the wrong shape is ignored.
func shown(call hooks.Call, output *doc.Node, original string) string {
	switch {
	case call.Tool == "Bash" && output.Get("stdout").Is(doc.String) && output.Get("stderr").Is(doc.String) &&
		output.Get("interrupted").Is(doc.Bool):
		return strings.TrimSpace(output.Get("stdout").Str() + "\n" + output.Get("stderr").Str())
	case strings.HasPrefix(call.Tool, "mcp__") && output.Is(doc.String):
		return output.Text
	case strings.HasPrefix(call.Tool, "mcp__"):
		var texts []string
		for _, block := range output.Elements() {
			texts = append(texts, block.Get("text").Str())
		}
		return strings.Join(texts, "\n")
	}
	return original
}

// EndCall implements hooks.Rules.
func (s *session) EndCall(o hooks.Occurrence, out *hooks.Outcome) {
	const reformatted = "%s hook additional context: PostToolUse hook modified %s after your edit (likely a formatter). " +
		"Your next Edit will not fail with a stale-file error, but if its old_string targets a region the hook reformatted, " +
		"Read the file first."
	for _, change := range o.Result.Changes {
		if now, err := s.Site.Files.Read(change.Path); err == nil && now != change.After {
			out.Context = append(out.Context, fmt.Sprintf(reformatted, label(postToolUse, o.Call.Tool), change.Path))
		}
	}
	if out.Asked && out.Denied {
		s.cancelHalts(out)
	}
	s.noteLastCall(out, o.Call)
}
