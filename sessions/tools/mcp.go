package tools

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"syscall"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	serverTime = 30 * time.Second
	// protocolVersion is one that small hand-written servers speak too.
	protocolVersion = "2025-06-18"
)

// Servers talks to a session's stdio MCP servers. Each starts when it is first needed.
type Servers struct {
	Host *hooks.Host
	// Resolve, if not nil, turns a server's entry into what the agent starts.
	Resolve func(hooks.Server) (hooks.Server, error)
	links   map[string]*link
}

var placeholder = regexp.MustCompile(`\$\{[^}]+\}`)

// Placeholders makes a function that replaces each ${NAME} in a text. One that lookup does not know stays as written.
func Placeholders(lookup func(name string) (string, bool)) func(string) string {
	return func(text string) string {
		return placeholder.ReplaceAllStringFunc(text, func(written string) string {
			if value, ok := lookup(written[2 : len(written)-1]); ok {
				return value
			}
			return written
		})
	}
}

// Result is the whole result of a tool's call, as JSON. Its node is nil if the server gave none.
type Result struct{ *doc.Node }

// Text joins the text of the blocks and embedded resources. If they have none, it is the structured content.
func (r Result) Text() string {
	var texts []string
	for _, block := range r.Get("content").Elements() {
		if text := cmp.Or(block.Get("text"), block.Get("resource", "text")); text != nil {
			texts = append(texts, text.Str())
		}
	}
	if structured := r.Get("structuredContent"); texts == nil && structured != nil {
		return structured.JSON()
	}
	return strings.Join(texts, "\n")
}

type link struct {
	session *mcp.ClientSession
	tools   []string
	hints   map[string]*mcp.ToolAnnotations
	err     error
}

// Tools lists a server's tools.
func (s *Servers) Tools(ctx context.Context, server hooks.Server) ([]string, error) {
	l := s.link(ctx, server)
	return l.tools, l.err
}

// Hints are a tool's annotations.
func (s *Servers) Hints(ctx context.Context, server hooks.Server, tool string) *doc.Node {
	data, _ := json.Marshal(s.link(ctx, server).hints[tool]) // they are flags and a title
	hints, _ := doc.ParseJSON(data, doc.Strict)
	return hints
}

// Call calls a tool. A result that the server marks as an error is returned with one.
func (s *Servers) Call(ctx context.Context, server hooks.Server, tool string, input *doc.Node) (Result, error) {
	l := s.link(ctx, server)
	if l.err != nil {
		return Result{}, l.err
	}
	ctx, cancel := context.WithTimeout(ctx, serverTime)
	defer cancel()
	answer, err := l.session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: input})
	if err != nil {
		return Result{}, err
	}
	data, err := json.Marshal(answer)
	if err != nil {
		return Result{}, err
	}
	root, err := doc.ParseJSON(data, doc.Strict)
	if err == nil && answer.IsError {
		err = errors.New(Result{root}.Text())
	}
	return Result{root}, err
}

// Close hangs up. The host's group ends the processes.
func (s *Servers) Close() {
	for _, l := range s.links {
		if l.session != nil {
			_ = l.session.Close()
		}
	}
}

func (s *Servers) link(ctx context.Context, server hooks.Server) *link {
	if s.links == nil {
		s.links = map[string]*link{}
	}
	if s.links[server.Name] == nil {
		l := &link{hints: map[string]*mcp.ToolAnnotations{}}
		if err := s.connect(ctx, server, l); err != nil {
			l.err = fmt.Errorf("the MCP server %s (%s:%d) did not start: %w", server.Name, server.File, server.Line, err)
		}
		s.links[server.Name] = l
	}
	return s.links[server.Name]
}

func (s *Servers) connect(ctx context.Context, server hooks.Server, l *link) error {
	if server.Command == "" {
		return errors.New("it has no command, and hooklab starts only stdio servers")
	}
	if s.Resolve != nil {
		var err error
		if server, err = s.Resolve(server); err != nil {
			return err
		}
	}
	spec := proc.Spec{Path: server.Command, Args: server.Args, Dir: s.Host.Dir(), Env: s.Host.Env().WithAll(server.Env)}
	process, err := s.Host.Group.Start(spec)
	if err != nil {
		return err
	}
	stdin, stdout := process.Stdin, process.Stdout
	ctx, cancel := context.WithTimeout(ctx, serverTime)
	defer cancel()
	client := mcp.NewClient(&mcp.Implementation{Name: "hooklab", Version: "1"}, nil)
	transport := &mcp.IOTransport{Reader: onlyMessages(stdout), Writer: stdin}
	session, err := client.Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: protocolVersion})
	if errors.Is(err, io.EOF) || errors.Is(err, syscall.EPIPE) || errors.Is(err, mcp.ErrConnectionClosed) {
		return fmt.Errorf("`%s` ended without answering; run it by hand to see why",
			strings.Join(append([]string{spec.Path}, spec.Args...), " "))
	} else if err != nil {
		return err
	}
	l.session = session
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return err
		}
		l.tools, l.hints[tool.Name] = append(l.tools, tool.Name), tool.Annotations
	}
	return nil
}

// onlyMessages drops the lines of a server's stdout that are not messages, such as a banner, as agents do.
func onlyMessages(stdout io.ReadCloser) io.ReadCloser {
	r, w := io.Pipe()
	go func() {
		defer func() { _ = stdout.Close() }()
		lines := bufio.NewScanner(stdout)
		lines.Buffer(nil, proc.MaxOutput)
		for lines.Scan() {
			if _, err := jsonrpc.DecodeMessage(lines.Bytes()); err != nil {
				continue
			}
			if _, err := fmt.Fprintf(w, "%s\n", lines.Bytes()); err != nil {
				return
			}
		}
		w.CloseWithError(lines.Err())
	}()
	return r
}
