package cursor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

const shellTimeout = 30 * time.Second

func (s *session) path(call hooks.Call) string {
	return workspace.Abs(s.Dir, call.Input.Get("file_path").Str())
}

func (s *session) shellDir(call hooks.Call) string {
	return workspace.Abs(s.Cwd, cmp.Or(call.Input.Get("cwd").Str(), call.Input.Get("working_directory").Str()))
}

// Job implements hooks.Rules.
func (s *session) Job(call hooks.Call) hooks.Job {
	job, in := s.Defaults.Job(call), call.Input
	switch job.Path = s.path(call); call.Tool {
	case shellTool:
		job.Dir, job.Timeout = s.shellDir(call), cmp.Or(time.Duration(in.Get("timeout").Float())*time.Millisecond, shellTimeout)
	case readTool:
		_, err := s.Site.Files.Read(job.Path) // beforeReadFile is raised only with a file's content
		job.Err = cmp.Or(job.Err, err)
	case "Grep":
		job.Kind, job.Dir = hooks.Search, workspace.Abs(s.Dir, in.Get("path").Str())
		job.Grep, job.Text = true, in.Get("pattern").Str()
	case taskTool:
		job.Kind = hooks.RunSubagent
	}
	if job.Kind == hooks.CallServer {
		job.Tool = strings.TrimPrefix(call.Tool, mcpPrefix)
		job.Server, job.Err = s.serverOf(call)
	}
	return job
}

// serverOf finds a call's server. A raw step names none, so the first that offers the tool is meant.
func (s *session) serverOf(call hooks.Call) (hooks.Server, error) {
	if server, ok := s.Config.Server(call.Server); ok {
		return server, nil
	} else if call.Server != "" {
		return server, fmt.Errorf("there is no MCP server %s; add it to %s/mcp.json", call.Server, s.agent.profile.Folder)
	}
	if tool, isMCP := strings.CutPrefix(call.Tool, mcpPrefix); isMCP {
		for _, server := range s.Config.Servers {
			if offered, _ := s.ServerTools(server); slices.Contains(offered, tool) {
				return server, nil
			}
		}
	}
	return hooks.Server{}, fmt.Errorf("there is no tool %s", call.Tool)
}

// ResolveServer implements hooks.Rules.
func (s *session) ResolveServer(server hooks.Server) (hooks.Server, error) {
	if s.agent.resolveServer == nil {
		return server, nil
	}
	return s.agent.resolveServer(s.Session, server)
}

// Tell implements hooks.Rules. The wording is hooklab's own.
func (s *session) Tell(o hooks.Occurrence) hooks.Report {
	told, path := o.Result.Text, s.path(o.Call)
	switch process := o.Result.Process; {
	case o.Result.Err != nil:
		return hooks.Report{Told: "Error: " + o.Result.Err.Error(), Failed: true}
	case process.TimedOut:
		return hooks.Report{Told: "Error: the command timed out\n" + told, Failed: true}
	case process.Exit != 0:
		return hooks.Report{Told: fmt.Sprintf("Error: exit code %d\n%s", process.Exit, told), Failed: true}
	case o.Job.Kind == hooks.CallServer:
		return hooks.Report{Told: told, Response: serverResult(o.Result)}
	case o.Job.Kind == hooks.DeleteFile:
		told = "Deleted " + path
	case o.Job.Kind == hooks.Search:
		told = strings.Join(o.Result.Found, "\n")
	case o.Result.Changes != nil:
		told = "Wrote " + path
	}
	return hooks.Report{Told: told, Response: s.agent.toolOutput(o.Call.Tool, path, told)}
}

func serverResult(result hooks.Result) *doc.Node {
	whole := result.MCP
	if whole == nil && result.Err != nil {
		whole = doc.Object("content", doc.Array(doc.Object("type", "text", "text", "Error: "+result.Err.Error())))
	}
	return whole.With("isError", result.Err != nil)
}

// documentedOutput is tool_output as Cursor's page has it.
func documentedOutput(tool, _, text string) *doc.Node {
	if tool == shellTool {
		return doc.Object("exitCode", 0, "stdout", text)
	}
	return doc.Object("success", true)
}

// recordedOutput is tool_output as a recording of Cursor's CLI has it.
func recordedOutput(tool, path, text string) *doc.Node {
	switch tool {
	case shellTool:
		return doc.Object("output", text, "exitCode", 0)
	case readTool:
		return doc.Object("file_path", path, "content_length", len(utf16.Encode([]rune(text))))
	case writeTool:
		return doc.Object("file_path", path, "success", true)
	}
	return documentedOutput(tool, path, text)
}
