package droid

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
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

const executeTimeout = 90 * time.Second

// Receive turns the documented spelling of an MCP tool, mcp__server__tool, into the one that hooks see.
func (*session) Receive(call hooks.Call) hooks.Call {
	if rest, ok := strings.CutPrefix(call.Tool, "mcp__"); ok && !strings.Contains(rest, "___") {
		call.Tool = strings.Replace(rest, "__", "___", 1)
	}
	return call
}

// Permit is Droid's own permission prompt.
func (s *session) Permit(o hooks.Occurrence, d hooks.Decision, _ *hooks.Outcome) *hooks.Question {
	levels := []string{"off", "low", "medium", "high"}
	if d.Allow || slices.Index(levels, risk(o.Call)) <= slices.Index(levels, s.autonomy()) {
		return nil
	}
	return &hooks.Question{
		Refusal: hooks.Message{Framed: "Error: Tool execution cancelled by user"},
		Note: "At autonomy " + s.autonomy() + " Droid asks first, and the script does not approve. " +
			"That is its own permission check, not a hook.",
	}
}

// risk is the least autonomy at which a call runs unasked.
func risk(call hooks.Call) string {
	switch tool, known := profile.Tool(call.Tool); {
	case tool.Kind == hooks.ShellTool && shell.Read(call.Input.Get("command").Str(), nil).ReadOnly():
		return "off"
	case tool.Kind == hooks.ShellTool:
		return call.Input.Get("riskLevel").Str()
	case tool.Kind == hooks.WriteTool, tool.Kind == hooks.EditTool, tool.Kind == hooks.PatchTool:
		return "low"
	case !known && strings.Contains(call.Tool, "___"):
		return "high"
	}
	return "off"
}

// Job implements hooks.Rules.
func (s *session) Job(call hooks.Call) hooks.Job {
	job, in := s.Defaults.Job(call), call.Input
	text := func(key string) string { return in.Get(key).Str() }
	patterns := func(key string) []string { return append(in.Get(key).Strings(), text(key)) }
	folder := workspace.Abs(s.Dir, cmp.Or(text("directory_path"), text("folder"), text("path")))
	switch call.Tool {
	case "Execute":
		job.Timeout = cmp.Or(time.Duration(in.Get("timeout").Float()*float64(time.Second)), executeTimeout)
	case "Edit":
		job.All = in.Get("change_all").True()
	case "LS":
		job.Kind, job.Dir, job.Text = hooks.RunCommand, folder, "ls -la"
	case "Glob":
		job.Kind, job.Dir, job.Globs, job.Excluded = hooks.Search, folder, patterns("patterns"), patterns("excludePatterns")
	case "Grep":
		job.Kind, job.Dir, job.Globs = hooks.Search, folder, []string{cmp.Or(text("glob_pattern"), "*")}
		if job.Grep, job.Text = true, text("pattern"); in.Get("fixed_string").True() {
			job.Text = regexp.QuoteMeta(job.Text)
		}
		if in.Get("case_insensitive").True() {
			job.Text = "(?i)" + job.Text
		}
	case "ToolSearch":
		job.Kind, job.Text = hooks.Respond, s.toolSearch(text("query"))
	}
	return job
}

func (s *session) toolSearch(query string) string {
	var found []string
	for _, server := range s.Config.Servers {
		offered, _ := s.ServerTools(server)
		for _, tool := range offered {
			if name := profile.MCPName(server.Name, tool); strings.Contains(name, query) {
				found = append(found, name)
			}
		}
	}
	return fmt.Sprintf("Loaded %d tool(s) matching %q: %s. These are in your tool list now; call them directly.",
		len(found), query, strings.Join(found, ", "))
}

// ResolveServer fills in ${NAME}, which Droid does only in a server's env.
func (s *session) ResolveServer(server hooks.Server) (hooks.Server, error) {
	return server.RewriteEnv(tools.Placeholders(s.Env.Lookup)), nil
}

// Tell implements hooks.Rules. A response is always text, which may hold JSON.
func (*session) Tell(o hooks.Occurrence) hooks.Report {
	job, result, in := o.Job, o.Result, o.Call.Input
	told, response := result.Text, (*doc.Node)(nil)
	written := doc.Object("success", true, "file_path", job.Path)
	switch exit := result.Process.Exit; {
	case job.Kind == hooks.ReadFile && errors.Is(result.Err, fs.ErrNotExist):
		return failure("Error reading file: ENOENT: no such file or directory, access '" + job.Path + "'")
	case job.Kind == hooks.ReadFile && result.Err != nil:
		return failure("Error reading file: " + result.Err.Error())
	case result.Err != nil:
		return failure(result.Err.Error())
	case o.Call.Tool == "Execute" && exit != 0:
		return failure(exited(strings.TrimSuffix(fmt.Sprintf("Command failed (exit code: %d)\n%s", exit, told), "\n"), exit))
	case o.Call.Tool == "Execute":
		told = exited(cmp.Or(told, "Command completed successfully"), 0)
	case job.Kind == hooks.ReadFile:
		told = strings.Join(tools.Window(told, int(in.Get("offset").Float()), int(in.Get("limit").Float())), "\n")
	case job.Kind == hooks.WriteFile:
		told, response = "The file "+job.Path+" has been created successfully.", written
	case job.Kind == hooks.EditFile:
		told = "The file " + job.Path + " has been updated successfully."
		response = written.Merge(diffLines(result.Changes[0].Before, result.Changes[0].After))
	case job.Kind == hooks.ApplyPatch && result.Changes != nil:
		told, response = tellPatch(result.Changes)
	case job.Kind == hooks.Search && len(result.Found) == 0:
		told = "No matching files found"
	case job.Kind == hooks.Search:
		told = "./" + strings.Join(result.Found, "\n./")
	}
	if response == nil {
		return hooks.Report{Told: told, Response: doc.Value(told)}
	}
	return hooks.Report{Told: told, Response: doc.Value(response.JSON())}
}

func failure(why string) hooks.Report { return hooks.Report{Told: "Error: " + why, Failed: true} }

func exited(output string, status int) string {
	return fmt.Sprintf("%s\n\n[Process exited with code %d]", output, status)
}

func tellPatch(changes []hooks.FileChange) (told string, response *doc.Node) {
	lines := []string{"Success. Applied changes to the following files:"}
	var reports []*doc.Node
	for _, f := range changes {
		report, line := doc.Object("file_path", f.Path, "display_operation", f.Operation), "D "+f.Path
		switch f.Operation {
		case hooks.Create:
			report, line = report.With("content", strings.TrimSuffix(f.After, "\n")), "A "+f.Path
		case hooks.Update:
			line = "M " + f.Path
			if f.MoveTo != "" {
				report, line = report.With("moved_to", f.MoveTo), line+" -> "+f.MoveTo
			}
			report = report.With("diff", unifiedDiff(f.Before, f.After))
		case hooks.Delete:
		}
		lines, reports = append(lines, line), append(reports, report)
	}
	return strings.Join(lines, "\n"), doc.Object("success", true, "files", doc.Array(reports...)).Merge(reports[0])
}

func diffLines(before, after string) *doc.Node {
	var lines []*doc.Node
	added, removed := 0, 0
	for _, hunk := range tools.Hunks(before, after) {
		oldLine, newLine := hunk.OldStart, hunk.NewStart
		for _, line := range hunk.Lines {
			kind, numbers := "unchanged", doc.Object("old", oldLine, "new", newLine)
			switch line[0] {
			case '-':
				kind, numbers = "removed", numbers.Without("new")
				oldLine, removed = oldLine+1, removed+1
			case '+':
				kind, numbers = "added", numbers.Without("old")
				newLine, added = newLine+1, added+1
			default:
				oldLine, newLine = oldLine+1, newLine+1
			}
			lines = append(lines, doc.Object("type", kind, "content", line[1:], "lineNumber", numbers))
		}
	}
	return doc.Object("diffLines", doc.Array(lines...), "linesAdded", added, "linesRemoved", removed)
}

func unifiedDiff(before, after string) string {
	lines := []string{"--- previous\t", "+++ current\t"}
	for _, h := range tools.Hunks(before, after) {
		lines = append(lines, h.String())
	}
	return strings.Join(lines, "\n")
}
