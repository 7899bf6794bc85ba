//go:build live

package recordings

import (
	"fmt"
	"math/rand/v2"
	"time"

	"hooklab/sessions/doc"
)

// generator makes one case from a seed. Its hooks finish a gap apart, in the order in which they were made.
type generator struct {
	*rand.Rand
	gap   time.Duration
	r     recording
	ranks map[string]int // how many hooks each event has so far
	count int
	async bool
	// narrow cases draw on only a few entries of each pool, so that rare ones meet each other.
	narrow bool
	kept   map[*string][]string
}

// generate starts a case with a few files, and has the agent's own generator add the hooks and the script.
func (p program) generate(seed uint64, gap time.Duration) recording {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), gap: gap, ranks: map[string]int{}, kept: map[*string][]string{}}
	g.narrow = g.chance(50)
	g.r = recording{
		About: fmt.Sprintf("Generated from seed %d.", seed), Agent: p.agent, Home: map[string]file{},
		Files: map[string]file{"a.txt": {Text: "one\ntwo\n"}, "db/b.sql": {Text: "select 1;\n"}, "log/.keep": {}},
	}
	p.fill(g)
	return g.r
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func pick[T any](g *generator, from []T) T { return from[g.IntN(len(from))] }

// draw picks from one of the pools.
func (g *generator) draw(pool []string) string {
	if !g.narrow {
		return pick(g, pool)
	}
	if g.kept[&pool[0]] == nil {
		g.kept[&pool[0]] = []string{pick(g, pool), pick(g, pool), pick(g, pool)}
	}
	return pick(g, g.kept[&pool[0]])
}

func parse(text string) *doc.Node {
	node, err := doc.ParseJSON([]byte(text), doc.Strict)
	if err != nil {
		panic(text + ": " + err.Error())
	}
	return node
}

// wait is a command that makes the next hook of an event end a gap after the one before.
func (g *generator) wait(event string) string {
	g.ranks[event]++
	return fmt.Sprintf("sleep %g", (time.Duration(g.ranks[event]-1) * g.gap).Seconds())
}
