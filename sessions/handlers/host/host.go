// Package host runs the one process of bun or node in which a session's plugins live.
package host

import (
	"bufio"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/plugins"
	"hooklab/sessions/proc"
	"hooklab/sessions/workspace"

	"github.com/google/uuid"
)

//go:embed *.mjs
var scripts embed.FS

// Runtime finds bun, which the agents use themselves, or else node.
func Runtime(env proc.Env) (string, error) {
	for _, name := range []string{"bun", "node"} {
		if path, err := env.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("plugins need bun or node, and neither is on the PATH; install one of them")
}

// Process is a running host. It takes one request at a time.
type Process struct {
	process *proc.Process
	output  *bufio.Reader
	dir     string // has the scripts and bundles
	marker  string
	bundles int
	ended   bool
}

// Request is a plugin to load, if it has a Bundle, or else a hook to call.
type Request struct {
	File string `json:"file"`

	Bundle    string    `json:"bundle,omitempty"`
	CommonJS  bool      `json:"commonJS,omitempty"`
	Options   *doc.Node `json:"options,omitempty"`
	Known     []string  `json:"known,omitempty"` // the names of the agent's hooks
	Directory string    `json:"directory,omitempty"`
	Worktree  string    `json:"worktree,omitempty"`
	Git       bool      `json:"git,omitempty"`

	Export string    `json:"export,omitempty"`
	Hook   string    `json:"hook,omitempty"`
	Input  *doc.Node `json:"input,omitempty"`
	Output *doc.Node `json:"output,omitempty"`
	Grace  *int64    `json:"grace,omitempty"` // in milliseconds, for a hook that is not awaited
}

// Reply is what came of a request.
type Reply struct {
	Exports []struct {
		Name  string
		Kind  plugins.Kind
		Hooks []string
	}
	Export string // the factory that threw

	After, Replaced, Returned *doc.Node
	Thrown                    *hooks.Thrown
	Stack                     string
	Fate                      hooks.Fate
	Status                    int
	Unsupplied                []string
	Stdout, Stderr            string
	Took                      time.Duration
}

// Fatal reports whether the process is gone.
func (r Reply) Fatal() bool {
	return r.Fate == hooks.Exited || r.Fate == hooks.Stuck || r.Fate == hooks.Overran
}

// Start starts a host in a group, which ends it.
func Start(group *proc.Group, env proc.Env) (*Process, error) {
	runtime, err := Runtime(env)
	if err != nil {
		return nil, err
	}
	p := &Process{marker: uuid.NewString()}
	if p.dir, err = workspace.TempDir(); err != nil {
		return nil, err
	}
	// It starts outside the project, whose .env and bunfig.toml bun would otherwise load.
	spec := proc.Spec{Path: runtime, Args: []string{filepath.Join(p.dir, "host.mjs"), p.marker}, Dir: p.dir, Env: env, Merge: true}
	if filepath.Base(runtime) == "bun" {
		spec.Args = append([]string{"--no-install"}, spec.Args...)
		spec.Env = env.With("BUN_RUNTIME_TRANSPILER_CACHE_PATH", "0", "DO_NOT_TRACK", "1")
	}
	if err = os.CopyFS(p.dir, scripts); err == nil {
		p.process, err = group.Start(spec)
	}
	if err != nil {
		workspace.RemoveAll(p.dir)
		return nil, fmt.Errorf("%s could not be started: %w", runtime, err)
	}
	p.output = bufio.NewReader(p.process.Stdout)
	return p, nil
}

// Save puts a bundle where the process can import it.
func (p *Process) Save(bundle *plugins.Bundle) (path string, err error) {
	p.bundles++
	path = filepath.Join(p.dir, fmt.Sprintf("plugin-%d.mjs", p.bundles))
	return path, os.WriteFile(path, []byte(bundle.Code), 0o600)
}

// Ask sends a request and waits for its reply. If the limit passes first, it ends the process.
func (p *Process) Ask(ctx context.Context, request Request, limit time.Duration) (reply Reply) {
	defer func(began time.Time) { reply.Took = time.Since(began) }(time.Now())
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	replied := make(chan Reply, 1)
	go func() {
		_ = json.NewEncoder(p.process.Stdin).Encode(request) // a process that has gone is seen in reading
		replied <- p.read()
	}()
	select {
	case reply = <-replied:
		if !reply.Fatal() {
			return reply
		}
		if reply.Fate == hooks.Exited {
			reply.Status = p.process.Wait(ctx).Exit
		}
		p.end()
	case <-ctx.Done():
		p.end()
		reply = Reply{Fate: hooks.Overran, Stdout: (<-replied).Stdout}
	}
	return reply
}

// read gathers what the plugins print, up to the next reply.
func (p *Process) read() (reply Reply) {
	var printed strings.Builder
	for {
		line, err := p.output.ReadSlice('\n')
		if start, ok := strings.CutPrefix(string(line), p.marker); ok {
			if errors.Is(err, bufio.ErrBufferFull) {
				rest, _ := p.output.ReadString('\n')
				start += rest
			}
			if err := json.Unmarshal([]byte(start), &reply); err != nil {
				reply.Thrown = &hooks.Thrown{Message: "hooklab cannot read the plugin's answer: " + err.Error()}
			}
			reply.Stdout = strings.TrimSuffix(printed.String(), "\n")
			return reply
		}
		if printed.Len() < proc.MaxOutput {
			printed.Write(line)
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return Reply{Fate: hooks.Exited, Stdout: printed.String()}
		}
	}
}

func (p *Process) end() {
	if p.ended {
		return
	}
	p.ended = true
	now, cancel := context.WithCancel(context.Background())
	cancel()
	p.process.Wait(now)
	_ = p.process.Stdin.Close()
	_ = p.process.Stdout.Close()
}

// Close ends the process, with any work that nothing awaited, and removes its files.
func (p *Process) Close() {
	p.end()
	workspace.RemoveAll(p.dir)
}
