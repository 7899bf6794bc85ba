package tools

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	serverTime = 30 * time.Second
	// protocolVersion is one that small hand-written servers speak too.
	protocolVersion = "2025-06-18"
)

// Servers talks to a session's stdio MCP servers. Each starts when it is first needed.
type Servers struct {
	Host  *hooks.Host
	links map[string]*link
}

type link struct {
	session *mcp.ClientSession
	tools   []string
	err     error
}

// Tools lists a server's tools.
func (s *Servers) Tools(ctx context.Context, server hooks.Server) ([]string, error) {
	l := s.link(ctx, server)
	return l.tools, l.err
}

// Call calls a tool and returns the text of its result. A result that the server marks as an error is one.
func (s *Servers) Call(ctx context.Context, server hooks.Server, tool string, input *doc.Node) (string, error) {
	l := s.link(ctx, server)
	if l.err != nil {
		return "", l.err
	}
	ctx, cancel := context.WithTimeout(ctx, serverTime)
	defer cancel()
	result, err := l.session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: input})
	if err != nil {
		return "", err
	}
	var texts []string
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			texts = append(texts, text.Text)
		}
	}
	if result.IsError {
		return "", errors.New(strings.Join(texts, "\n"))
	}
	return strings.Join(texts, "\n"), nil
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
		l := &link{}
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
	cmd := s.Host.Group.Command(proc.Spec{Path: server.Command, Args: server.Args, Dir: s.Host.Dir(), Env: s.Host.Env().WithAll(server.Env)})
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return err
	}
	if err := s.Host.Group.Start(cmd); err != nil {
		return err
	}
	go func() { _, _ = cmd.Process.Wait() }() // cmd.Wait would close the pipes under the reader
	ctx, cancel := context.WithTimeout(ctx, serverTime)
	defer cancel()
	client := mcp.NewClient(&mcp.Implementation{Name: "hooklab", Version: "1"}, nil)
	session, err := client.Connect(ctx, &mcp.IOTransport{Reader: stdout, Writer: stdin}, &mcp.ClientSessionOptions{ProtocolVersion: protocolVersion})
	if errors.Is(err, io.EOF) || errors.Is(err, syscall.EPIPE) || errors.Is(err, mcp.ErrConnectionClosed) {
		return fmt.Errorf("`%s` ended without answering; run it by hand to see why", strings.Join(cmd.Args, " "))
	} else if err != nil {
		return err
	}
	l.session = session
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return err
		}
		l.tools = append(l.tools, tool.Name)
	}
	return nil
}
