package cursor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/tools"
	"hooklab/sessions/workspace"
)

const shellTimeout = 30 * time.Second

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

// result is what a tool gives back. The wording is hooklab's own.
type result struct {
	told    string
	output  *doc.Node // for postToolUse; nil means the agent's toolOutput
	failure string    // the failure_type
}

func failed(err error) result { return result{told: "Error: " + err.Error(), failure: "error"} }

func (c *conversation) path(call hooks.Call) string {
	return workspace.Abs(c.host.Dir(), call.Input.Get("file_path").Str())
}

func (c *conversation) shellDir(call hooks.Call) string {
	return workspace.Abs(c.host.WorkDir(), cmp.Or(call.Input.Get("cwd").Str(), call.Input.Get("working_directory").Str()))
}

// run carries out a call between its tool's own events. If one of them refuses, the result means nothing.
func (c *conversation) run(ctx context.Context, out *hooks.Outcome, call hooks.Call) result {
	tool, _ := c.agent.profile.Tool(call.Tool)
	edit := c.agent.profile.Action(call).Edit
	for _, key := range tool.Required {
		if call.Input.Get(key) == nil && edit == nil {
			return failed(fmt.Errorf("%s needs the parameter %s", call.Tool, key))
		}
	}
	switch call.Tool {
	case shellTool:
		return c.shell(ctx, out, call)
	case readTool:
		text, err := c.host.Site.Files.Read(c.path(call))
		if err != nil {
			return failed(err)
		}
		c.raise(ctx, out, beforeRead, call)
		return result{told: text}
	case writeTool:
		return c.write(ctx, out, call, edit)
	case "Delete":
		if err := c.host.Site.Files.Remove(c.path(call)); err != nil {
			return failed(err)
		}
		return result{told: "Deleted " + c.path(call)}
	case "Grep":
		found, err := tools.Grep(c.host.Site.Files, workspace.Abs(c.host.Dir(), call.Input.Get("path").Str()), call.Input.Get("pattern").Str())
		if err != nil {
			return failed(err)
		}
		return result{told: strings.Join(found, "\n")}
	case taskTool:
		return c.delegate(ctx, out, call, "")
	}
	return c.callServer(ctx, out, call)
}

func (c *conversation) shell(ctx context.Context, out *hooks.Outcome, call hooks.Call) result {
	if c.raise(ctx, out, beforeShell, call); out.Denied {
		return result{}
	}
	began := time.Now()
	ran, _ := tools.Command{
		Text: call.Input.Get("command").Str(), Dir: c.shellDir(call), Env: c.host.Env(),
		Timeout: cmp.Or(time.Duration(call.Input.Get("timeout").Float())*time.Millisecond, shellTimeout),
	}.Run(ctx, c.host)
	c.raise(ctx, out, afterShell, call, "output", ran.Stdout, "duration", millis(began))
	switch {
	case ran.TimedOut:
		return result{told: "Error: the command timed out\n" + ran.Stdout, failure: "timeout"}
	case ran.Exit != 0:
		return failed(fmt.Errorf("exit code %d\n%s", ran.Exit, ran.Stdout))
	}
	return result{told: ran.Stdout}
}

func (c *conversation) write(ctx context.Context, out *hooks.Outcome, call hooks.Call, edit *hooks.Edit) result {
	path, content := c.path(call), call.Input.Get("content").Str()
	before, err := c.host.Site.Files.Read(path)
	if edit == nil {
		edit, err = &hooks.Edit{Old: before, New: content}, nil
	} else if err == nil {
		content, err = tools.Replace(before, edit.Old, edit.New, false)
	}
	if err == nil {
		err = c.host.Site.Files.Write(path, content)
	}
	if err != nil {
		return failed(err)
	}
	c.raise(ctx, out, afterEdit, call, "edits", doc.Array(doc.Object("old_string", edit.Old, "new_string", edit.New)))
	return result{told: "Wrote " + path}
}

func (c *conversation) delegate(ctx context.Context, out *hooks.Outcome, call hooks.Call, summary string) result {
	if c.raise(ctx, out, subagentStart, call); !out.Denied {
		c.raise(ctx, out, subagentStop, call, "summary", summary)
	}
	return result{told: summary}
}

func (c *conversation) callServer(ctx context.Context, out *hooks.Outcome, call hooks.Call) result {
	tool, isMCP := strings.CutPrefix(call.Tool, mcpPrefix)
	i := slices.IndexFunc(c.config.Servers, func(server hooks.Server) bool {
		if !isMCP || call.Server != "" {
			return server.Name == call.Server
		}
		// A raw step names no server, so the first that offers the tool is meant.
		offered, _ := c.servers.Tools(ctx, server)
		return slices.Contains(offered, tool)
	})
	if i < 0 && call.Server != "" {
		return failed(fmt.Errorf("there is no MCP server %s; add it to %s/mcp.json", call.Server, c.agent.profile.Folder))
	} else if i < 0 {
		return failed(fmt.Errorf("there is no tool %s", call.Tool))
	}
	server := c.config.Servers[i]
	call.Server = server.Name
	if c.raise(ctx, out, beforeMCP, call); out.Denied {
		return result{}
	}
	began := time.Now()
	answer, err := c.servers.Call(ctx, server, tool, call.Input)
	r := result{told: answer.Text()}
	if err != nil {
		r = failed(err)
	}
	r.output = serverResult(r.told, true)
	if answer.Node != nil {
		r.output = answer.With("isError", err != nil)
	}
	c.raise(ctx, out, afterMCP, call, "result_json", r.output.JSON(), "duration", millis(began))
	return r
}

func serverResult(text string, isError bool) *doc.Node {
	return doc.Object("content", doc.Array(doc.Object("type", "text", "text", text)), "isError", isError)
}
