package doctor

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"hooklab/sessions/agents"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"

	"github.com/agnivade/levenshtein"
)

// slipFor is the known name that a word differs from only in case, separators or a letter or two.
// It is "" if there is none, or if two are as likely.
func slipFor(word string, known []string) string {
	for limit := range min(len(word)/5, 2) + 1 {
		near := slices.DeleteFunc(slices.Clone(known), func(name string) bool {
			return levenshtein.ComputeDistance(bare(word), bare(name)) > limit
		})
		if near = slices.Compact(slices.Sorted(slices.Values(near))); len(near) == 1 {
			return near[0]
		}
	}
	return ""
}

func unknownKey(p *parsedHook) {
	if borrows(p.profile, p.hook.Place, agents.All) && (p.hook.Group == nil) != (p.facts.GroupKeys == nil) {
		return // the file is in another agent's format
	}
	p.strayKeys(p.hook.Group, p.facts.GroupKeys, p.facts.HandlerKeys, "handler")
	p.strayKeys(p.hook.Entry, p.facts.HandlerKeys, p.facts.GroupKeys, "group")
}

func (p *parsedHook) strayKeys(object *doc.Node, known, elsewhere []string, where string) {
	for _, m := range object.Fields() {
		const ignored = "%s ignores the key %q here"
		switch meant := slipFor(m.Key, known); {
		case slices.Contains(known, m.Key) || known == nil:
		case slices.Contains(elsewhere, m.Key):
			p.reportAt(m.Value, Warning, ignored+", so it has no effect.", p.profile.Name, m.Key).fix("Move it to the " + where + ".")
		// A longer key such as timeout_ms is no slip, and its value may mean something else.
		case meant != "" && object.Get(meant) == nil && len(bare(m.Key)) <= len(bare(meant))+1:
			p.reportAt(m.Value, Warning, ignored+", so the hook runs as if it had no %s.", p.profile.Name, m.Key, meant).
				fix("Rename it "+meant+".", p.edit(p.path(p.hook.Place), m.Start, m.Start+len(m.Key)+2, `"`+meant+`"`))
		case strings.HasPrefix(m.Key, "timeout"):
			p.reportAt(m.Value, Warning, ignored+".", p.profile.Name, m.Key).fix("Use " + cmp.Or(p.facts.Timeout, `"timeout", in seconds`) + ".")
		case keyOwner(m.Key) != "":
			p.reportAt(m.Value, Note, ignored+": it belongs to %s.", p.profile.Name, m.Key, keyOwner(m.Key)).fix("Remove it, and do not count on what it promises.")
		}
	}
}

func keyOwner(key string) string {
	for _, agent := range agents.All {
		if known, ok := agent.(hooks.Known); ok && slices.Contains(slices.Concat(known.Facts().GroupKeys, known.Facts().HandlerKeys), key) {
			return agent.Profile().Name
		}
	}
	return ""
}

// shortTimeout reports seconds that were written where an agent counts milliseconds.
func shortTimeout(p *parsedHook, node *doc.Node) {
	result := "its answer is lost"
	if p.guards() {
		result = "nothing is refused"
	}
	const message = "The timeout is in milliseconds, so the hook is ended after %s, most likely before it answers, and %s."
	f := p.reportAt(node, Warning, message, p.hook.Limit(0), result)
	if f.fix("Remove it, or give the hook a second or more."); node.Float() >= 1 {
		meant := node.Float() * 1000
		f.fix("If seconds were meant, write "+doc.Value(meant).Text+".", p.rewrite(node, meant))
	}
}

func timeoutUnit(p *parsedHook) {
	seconds, node := p.hook.Timeout, p.hook.Entry.Get("timeout")
	// Half a second may be meant. 600 is ten minutes in seconds, and nothing round in milliseconds.
	if inMillis := seconds > 0 && node != nil && node.Float() != seconds; inMillis && (seconds <= 0.3 || seconds == 0.6) {
		shortTimeout(p, node)
	}
	// 1800 and 3600 are round as minutes, and not as milliseconds.
	if seconds < 1000 || seconds <= 2*time.Hour.Seconds() && math.Mod(seconds, 500) != 0 {
		return
	}
	if node.Float() != seconds {
		return // the agent counts in another unit
	}
	p.reportAt(node, Warning, "The timeout is in seconds, so a stuck hook is given %s before it is ended.", p.hook.Limit(0)).
		fix("If milliseconds were meant, write " + doc.Value(seconds/1000).Text + ".")
}

// duplicateHook finds a script that is wired twice, under commands that the agent does not see as the same.
func duplicateHook(p *parsedHook) {
	plain := func(h *parsedHook) bool {
		return len(h.scripts()) > 0 && h.scripts()[0].launch.Arguments == 0 && !strings.ContainsAny(h.hook.Command, "=|;&")
	}
	rest := func(h *parsedHook) string {
		return fmt.Sprint(h.hook.Event, h.hook.Matcher, h.scripts()[0].path, h.hook.Entry.Without("command").Without("timeout").JSON())
	}
	for _, other := range p.siblings[:slices.Index(p.siblings, p)] {
		if other.agentConfig == p.agentConfig && other.hook.Text() != p.hook.Text() && plain(p) && plain(other) && rest(p) == rest(other) {
			p.reportAt(nil, Warning, "The hook at %s:%d runs the same script on the same events, so it runs twice.", other.hook.File, other.hook.Line).fix("Remove one of the two.")
		}
	}
}
