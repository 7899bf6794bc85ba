package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"hooklab/labs/store"
	"hooklab/sessions/agents"
	"hooklab/sessions/handlers/host"
	"hooklab/sessions/hooks"
	"hooklab/sessions/live"
	"hooklab/sessions/proc"
	"hooklab/sessions/proc/confine"
	"hooklab/sessions/workspace"
	"hooklab/tui/view"
)

func init() { register(setupCommand) }

type readiness struct {
	Ready   bool         `json:"ready"`
	Version string       `json:"version"`
	Needs   []need       `json:"needs"`
	Agents  []agentRules `json:"agents"`
}

type need struct {
	Name     string `json:"name"`
	Required bool   `json:"required"`
	Found    bool   `json:"found"`
	Detail   string `json:"detail"` // where it is, or what to do
}

type agentRules struct {
	ID      string      `json:"id"`
	Name    string      `json:"name"`
	Version string      `json:"version"`
	Basis   hooks.Basis `json:"basis"`
}

func setupCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "setup", GroupID: learning, Args: takes(0, 0),
		Short: "Check that this machine is ready, and say what to install",
		RunE: func(cmd *cobra.Command, _ []string) error {
			needs, err := a.needs(cmd.Context())
			if err != nil {
				return err
			}
			needs = append(needs, isolation(cmd.Context()), confinement(cmd.Context()))
			r := readiness{Version: version(), Needs: needs, Ready: !slices.ContainsFunc(needs, func(n need) bool { return n.Required && !n.Found })}
			for _, agent := range agents.All {
				p := agent.Profile()
				r.Agents = append(r.Agents, agentRules{p.ID, p.Name, p.Version, p.Basis})
			}
			return a.verdict(r.Ready, r, r.text)
		},
	}
}

func (a *app) needs(ctx context.Context) ([]need, error) {
	all, err := a.library.All()
	if err != nil {
		return nil, err
	}
	wantedBy := map[string][]string{}
	for _, lab := range all {
		for _, name := range lab.Needs {
			wantedBy[name] = append(wantedBy[name], lab.ID)
		}
	}
	needs := []need{
		git(ctx),
		program("sh", true, "hooklab runs on Linux, macOS and WSL"),
		folder("home", a.home.Dir, a.checkHome()),
		folder("scratch", os.TempDir(), checkScratch()),
		program("jq", false, "not needed: labs get the copy that is built into hooklab"),
	}
	for _, name := range slices.Sorted(maps.Keys(wantedBy)) {
		needs = append(needs, working(ctx, name, "install it for "+strings.Join(wantedBy[name], " and ")+"; the other labs work without it"))
	}
	needs = append(needs, pluginRuntime())
	for _, agent := range live.Agents() {
		needs = append(needs, program(cmp.Or(os.Getenv(live.PathVariable(agent)), live.Command(agent)), false, "needed only for --live"))
	}
	return needs, nil
}

func program(name string, required bool, otherwise string) need {
	path, err := proc.Inherited().LookPath(name)
	if _, statErr := os.Stat(path); err != nil || statErr != nil {
		return need{name, required, false, otherwise}
	}
	return need{name, required, true, path}
}

func pluginRuntime() need {
	path, err := host.Runtime(proc.Inherited())
	if err != nil {
		return need{"plugins", false, false, "TypeScript " + err.Error()}
	}
	return need{"plugins", false, true, "TypeScript plugins need bun or node, and will use " + path}
}

func git(ctx context.Context) need {
	n := program("git", true, "install it with your package manager, or from git-scm.com")
	if err := workspace.CheckGit(ctx); n.Found && err != nil {
		n.Found, n.Detail = false, err.Error()
	}
	return n
}

// working tries a program that labs need. A Mac without its developer tools has some that only print an error.
func working(ctx context.Context, name, otherwise string) need {
	n := program(name, false, otherwise)
	if !n.Found || !slices.Contains([]string{"python3", "node", "npm", "make", "bash"}, name) {
		return n // another may take --version for something else
	}
	spec := proc.Spec{Path: name, Args: []string{"--version"}, Env: proc.Inherited(), Timeout: time.Minute}
	if err := proc.Run(ctx, spec).Failure(); err != nil {
		n.Found, n.Detail = false, fmt.Sprintf("%s does not work (%v); %s", n.Detail, err, otherwise)
	}
	return n
}

// isolation tries an overlay on an empty project.
func isolation(ctx context.Context) need {
	dir, err := workspace.TempDir()
	why := ""
	if err == nil {
		defer workspace.RemoveAll(dir)
		why, err = workspace.NewOriginal(dir, "", workspace.Needs{}).WhyCopy(ctx)
	}
	switch {
	case err != nil:
		return need{"isolation", false, false, "not known: " + err.Error()}
	case why != "":
		return need{"isolation", false, true, "copy: your projects are copied for each run, because " + why}
	}
	return need{"isolation", false, true, "overlay: your projects run at their own paths, and what a run writes is thrown away"}
}

func confinement(ctx context.Context) need {
	if err := confine.Check(ctx); err != nil {
		return need{"review", false, false, "facilitators will need --trust: " + err.Error()}
	}
	return need{"review", false, true, "submissions can be confined"}
}

func folder(name, dir string, err error) need {
	if err != nil {
		return need{name, true, false, err.Error()}
	}
	return need{name, true, true, dir}
}

func (a *app) checkHome() error {
	if _, err := a.home.Progress().Load(); err != nil {
		return err
	}
	if err := os.MkdirAll(a.home.Dir, 0o755); err != nil {
		return store.Unwritable(a.home.Dir, err)
	}
	dir, err := os.MkdirTemp(a.home.Dir, ".setup")
	workspace.RemoveAll(dir)
	return store.Unwritable(a.home.Dir, err)
}

func checkScratch() error {
	root, err := workspace.NewScratch("project")
	if err == nil {
		root.Remove()
	}
	return err
}

func (r readiness) text(width int) string {
	var needs, rules []string
	for _, n := range r.Needs {
		mark := view.Mark(n.Found)
		if !n.Found && !n.Required {
			mark = view.Muted.Render("○")
		}
		needs = append(needs, view.Hang(mark+" "+view.Pad(view.Line(n.Name, 9), 10), n.Detail, width))
	}
	for _, agent := range r.Agents {
		rules = append(rules, "  "+view.Pad(agent.Name, 13)+view.Dots(agent.Version, string(agent.Basis)))
	}
	conclusion := "This machine is ready. Run hooklab to open the app."
	if !r.Ready {
		conclusion = "This machine is not ready: see the lines marked ✗."
	}
	return view.Blocks(view.Lines(needs...), view.Lines(view.Bold.Render("The agents' rules come from"), view.Lines(rules...)), conclusion)
}
