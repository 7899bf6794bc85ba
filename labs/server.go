package labs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"hooklab/sessions/proc"
)

// startLimit is how long a server has to begin listening.
const startLimit = 30 * time.Second

// Server is a service on loopback that a project's hooks call.
type Server struct {
	// Port is the one that the project's files name. Tests run side by side, so each copy gets another in its place.
	Port int `doc:"port"`
	// Run starts it. With no command, the server is down.
	Run string `doc:"run"`
}

// Validate implements doc.Validator.
func (s *Server) Validate() error {
	if s.Port < 1024 || s.Port > 65535 {
		return errors.New(`"serve" needs the "port" that the hooks call, from 1024 to 65535`)
	}
	return nil
}

// start gives a copy a port of its own, and waits until the server listens there. Closing the copy ends the server.
func (s *Server) start(ctx context.Context, scratch *Copy) error {
	port, err := reservePort()
	if err != nil {
		return fmt.Errorf("cannot get a port on 127.0.0.1 for the server: %w", err)
	}
	group, closeCopy := scratch.Site.NewGroup(), scratch.Close
	scratch.Close = func() {
		group.Close()
		reserved.Delete(port)
		closeCopy()
	}
	if err := s.renumber(scratch, port); err != nil || s.Run == "" {
		return err
	}
	server, err := group.Start(proc.Spec{
		Path: "/bin/sh", Args: []string{"-ec", scratch.Fill(s.Run)}, Dir: scratch.Site.Project, Env: scratch.Site.Env.With("PORT", port),
	})
	if err != nil {
		return fmt.Errorf("cannot start the server: %w", err)
	}
	return awaitListening(ctx, server, port)
}

// reserved holds the ports of the open copies. The system would hand out again one on which nothing listens.
var reserved sync.Map

func reservePort() (string, error) {
	for {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return "", err
		}
		_, port, _ := net.SplitHostPort(listener.Addr().String())
		_ = listener.Close()
		if _, taken := reserved.LoadOrStore(port, true); !taken {
			return port, nil
		}
	}
}

// renumber replaces the server's port wherever a file of the copy has it as a word.
func (s *Server) renumber(scratch *Copy, port string) error {
	usual := strconv.Itoa(s.Port)
	word, files := regexp.MustCompile(`\b`+usual+`\b`), scratch.Site.Files
	for _, path := range filesHolding(scratch.Root.Dir, usual) {
		text, err := files.Read(path)
		if err == nil {
			err = files.Write(path, word.ReplaceAllString(text, port))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func awaitListening(ctx context.Context, server *proc.Process, port string) error {
	ended := make(chan struct{})
	go func() {
		defer server.Stdin.Close()
		defer server.Stdout.Close()
		_, _ = io.Copy(io.Discard, server.Stdout) // a server whose log is not read would stall
	}()
	go func() {
		defer close(ended)
		server.Wait(context.WithoutCancel(ctx)) // its group ends it
	}()
	for late := time.After(startLimit); ; {
		if connection, err := new(net.Dialer).DialContext(ctx, "tcp", "127.0.0.1:"+port); err == nil {
			return connection.Close()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ended:
			return errors.New(strings.TrimSpace("the server ended before it listened on $PORT\n" + server.Stderr()))
		case <-late:
			return fmt.Errorf("the server did not listen on 127.0.0.1, at $PORT, within %s", startLimit)
		case <-time.After(5 * time.Millisecond):
		}
	}
}
