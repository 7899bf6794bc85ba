// Package doctor says why hooks will fail, and mends what is mechanical. Only Run starts a hook.
package doctor

import (
	"cmp"
	"path/filepath"
	"slices"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Severity says how sure the doctor is that something is wrong.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // the hook cannot work as it stands
	Warning Severity = "warning" // it fails in ordinary use, or does not do what it seems meant to
	Note    Severity = "note"    // it may be intended
	guess   Severity = "guess"   // reported as a note whose basis is assumed
)

func severityIf(holds bool, then, otherwise Severity) Severity {
	if holds {
		return then
	}
	return otherwise
}

// Finding is one fault.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	File     string   `json:"file"` // relative to the project, if it lies there
	Line     int      `json:"line"`
	Message  string   `json:"message"` // what will happen
	Fix      string   `json:"fix"`
	Lab      string   `json:"lab"`
	Agent    string   `json:"agent"`
	Fixable  bool     `json:"fixable"`
	// Basis says how the agent's part in it is known. A guess at what the author meant is assumed.
	Basis hooks.Basis `json:"basis"`
	// Places start with File and Line. Only Group makes findings that have more.
	Places   []Place   `json:"places"`
	Evidence *Evidence `json:"evidence,omitempty"` // set if it comes from a run
	// Hooks are those that it concerns. There are none for something that did not load.
	Hooks []Concern `json:"hooks"`
	Edits []Edit    `json:"-"`

	offset int // tells apart two faults on one line
}

// Place is a line that has the fault.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Evidence is an event that shows a fault, and what came back. "hooklab fire EVENT --payload FILE" sends it again.
type Evidence struct {
	Event   string    `json:"event"`
	About   string    `json:"about"` // the call or prompt, in short
	Payload *doc.Node `json:"payload"`
	Exit    int       `json:"exit"`
	Stdout  string    `json:"stdout"`
	Stderr  string    `json:"stderr"`
}

// Concern names a hook.
type Concern struct {
	Event   string `json:"event"`
	Command string `json:"command"`
	File    string `json:"file"`
	Line    int    `json:"line"`
}

func concernOf(hook hooks.Hook) Concern {
	return Concern{hook.Event, hook.Text(), hook.File, hook.Line}
}

// Concerns reports whether a finding is about a hook.
func (f Finding) Concerns(hook hooks.Hook) bool { return slices.Contains(f.Hooks, concernOf(hook)) }

// Fails reports whether any finding is more than a note.
func Fails(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Severity != Note })
}

// Examine reads the hooks of some agents where they lie. Each fault is reported once, in order of file and line.
func Examine(site workspace.Site, agents ...hooks.Agent) (found []Finding) {
	var parsed []*parsedHook
	for _, agent := range agents {
		c := loadConfig(site, agent)
		own, dropped := c.read(Own(agent, c.config, agents))
		parsed, found = append(parsed, own...), slices.Concat(found, dropped, c.strays())
	}
	return withMisread(site, agents, Merge(append(found, examine(parsed)...)))
}

// ExamineConfig is Examine for hooks that have been loaded by themselves, as a plugin's are.
func ExamineConfig(site workspace.Site, agent hooks.Agent, config hooks.Config) []Finding {
	parsed, dropped := newConfig(site, agent, config).read(config)
	return Merge(append(dropped, examine(parsed)...))
}

func (c *agentConfig) read(config hooks.Config) (parsed []*parsedHook, dropped []Finding) {
	for _, d := range config.Dropped {
		dropped = append(dropped, c.dropped(d))
	}
	for _, hook := range config.Hooks {
		parsed = append(parsed, c.parseHook(hook))
	}
	return parsed, dropped
}

// ExamineHook gives the findings on one hook, which need not be in any configuration.
func ExamineHook(site workspace.Site, agent hooks.Agent, hook hooks.Hook) []Finding {
	return Merge(examine([]*parsedHook{loadConfig(site, agent).parseHook(hook)}))
}

func examine(parsed []*parsedHook) (found []Finding) {
	runners := map[string][]hooks.Hook{}
	for _, p := range parsed {
		for _, s := range p.scripts() {
			runners[s.shown] = append(runners[s.shown], p.hook)
		}
	}
	for _, rule := range rules {
		var all []Finding
		for _, p := range parsed {
			if p.siblings = parsed; rule.check != nil && p.hook.Type != hooks.PluginType { // loading has examined a plugin
				rule.check(p)
				all = append(all, p.take(rule.id)...)
			}
		}
		if all = Merge(all); rule.unanimous {
			all = slices.DeleteFunc(all, func(f Finding) bool {
				return slices.ContainsFunc(runners[f.File], func(hook hooks.Hook) bool { return !f.Concerns(hook) })
			})
		}
		found = append(found, all...)
	}
	return found
}

// Merge makes one finding of a fault that several hooks share.
func Merge(found []Finding) []Finding {
	order := func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.offset, b.offset))
	}
	ranks := []Severity{Error, Warning, Note}
	slices.SortStableFunc(found, func(a, b Finding) int {
		return cmp.Or(order(a, b), slices.Index(ranks, a.Severity)-slices.Index(ranks, b.Severity))
	})
	merged := []Finding{}
	for _, f := range found {
		if n := len(merged) - 1; n < 0 || order(merged[n], f) != 0 || len(f.Hooks) == 0 && merged[n].Message != f.Message {
			merged = append(merged, f)
		}
		kept := &merged[len(merged)-1]
		if kept.Hooks = union(kept.Hooks, f.Hooks); !slices.Equal(kept.Edits, f.Edits) {
			kept.Edits = nil // what suits one hook may not suit the other
		}
		kept.Fixable, kept.Places = len(kept.Edits) > 0, []Place{{kept.File, kept.Line}}
	}
	return merged
}

// Group makes one finding of those that say the same in several places.
func Group(found []Finding) []Finding {
	grouped := []Finding{}
	for _, f := range found {
		i := slices.IndexFunc(grouped, func(g Finding) bool {
			return g.Rule == f.Rule && g.Severity == f.Severity && g.Message == f.Message && g.Fix == f.Fix && g.Fixable == f.Fixable
		})
		if i < 0 {
			grouped = append(grouped, f)
			continue
		}
		g := &grouped[i]
		g.Places, g.Hooks, g.Edits = union(g.Places, f.Places), union(g.Hooks, f.Hooks), union(g.Edits, f.Edits)
	}
	return grouped
}

func union[T comparable](all, more []T) []T {
	for _, item := range more {
		if !slices.Contains(all, item) {
			all = append(slices.Clip(all), item)
		}
	}
	return all
}

// Own is an agent's configuration without what it takes from the files of some others.
// Where several agents are reported on together, each file then comes up once, under its owner.
func Own(agent hooks.Agent, config hooks.Config, others []hooks.Agent) hooks.Config {
	p := agent.Profile()
	config.Hooks = slices.DeleteFunc(slices.Clone(config.Hooks), func(h hooks.Hook) bool { return borrows(p, h.Place, others) })
	config.Dropped = slices.DeleteFunc(slices.Clone(config.Dropped), func(d hooks.Dropped) bool { return borrows(p, d.Place, others) })
	return config
}

// borrows reports whether a file lies in the folder of another of some agents.
func borrows(p hooks.Profile, at hooks.Place, others []hooks.Agent) bool {
	return slices.ContainsFunc(others, func(other hooks.Agent) bool {
		folder := other.Profile().Folder
		return folder != p.Folder && filepath.Base(filepath.Dir(at.File)) == folder
	})
}
