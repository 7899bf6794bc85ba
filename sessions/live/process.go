package live

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"hooklab/sessions/agents/claude"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

// process is the running program.
type process struct {
	*proc.Process
	group *proc.Group
	lines chan line // closed when the program's output ends
}

// line is one event of the program's stream. Each kind fills in a few of the fields.
type line struct {
	Type    string `json:"type"`
	Subtype string `json:"subtype"`

	HookID   string `json:"hook_id"`
	HookName string `json:"hook_name"`
	Stdout   string `json:"stdout"`
	Stderr   string `json:"stderr"`
	ExitCode int    `json:"exit_code"`
	Outcome  string `json:"outcome"`

	Content *doc.Node `json:"content"` // of a notice
	Event   *doc.Node `json:"event"`   // the model's own stream, echoed
	Message *doc.Node `json:"message"`
	Parent  string    `json:"parent_tool_use_id"`
	Meta    []struct {
		NotRun     string                    `json:"non_execution_kind"`
		Permission struct{ Decision string } `json:"permission_decision"`
	} `json:"tool_result_meta"`

	IsError bool   `json:"is_error"`
	Result  string `json:"result"`
	Reason  string `json:"terminal_reason"`
	Denials []struct {
		hooks.Call
		ID string `json:"tool_use_id"`
	} `json:"permission_denials"`
}

func launch(ctx context.Context, host *hooks.Host, program, scratch string, model *model) (*process, error) {
	env, settings, err := seal(host, scratch, model)
	if err != nil {
		return nil, err
	}
	args := []string{
		"-p", "--permission-mode", "manual", "--settings", settings, "--session-id", model.sessionID,
		"--input-format", "stream-json", "--output-format", "stream-json", "--verbose", "--include-hook-events", "--include-partial-messages",
	}
	if name := host.Options.Model; name != "" {
		args = append(args, "--model="+name)
	}
	for _, rule := range claude.AllowedTools(host.Options) {
		args = append(args, "--allowedTools="+rule)
	}
	p := &process{group: host.Group, lines: make(chan line)}
	if p.Process, err = host.Group.Start(proc.Spec{Path: program, Args: args, Dir: host.Dir(), Env: env}); err != nil {
		return nil, fmt.Errorf("cannot start Claude Code (%s): %w; reinstall it, or correct %s", program, err, PathVariable)
	}
	go p.read(ctx, p.Stdout)
	return p, nil
}

func (p *process) read(ctx context.Context, stdout io.Reader) {
	defer close(p.lines)
	for reader := bufio.NewReader(stdout); ; {
		text, err := reader.ReadBytes('\n')
		if err != nil {
			return
		}
		var l line
		_ = json.Unmarshal(text, &l) // other kinds of event use these keys for other types
		select {
		case p.lines <- l:
		case <-ctx.Done():
			return
		}
	}
}

// prompt types a prompt. If the program has gone, its output ends, and that is where it is reported.
func (p *process) prompt(text string) {
	go fmt.Fprintln(p.Stdin, doc.Object("type", "user", "message", doc.Object("role", "user", "content", text)).JSON())
}

func (p *process) stderr() string { return strings.TrimSpace(p.Stderr()) }

// end ends the program and all that it started.
func (p *process) end() {
	p.group.Close()
	_, _ = p.Stdin.Close(), p.Stdout.Close()
}
