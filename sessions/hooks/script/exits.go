package script

import (
	"slices"
	"strconv"
	"strings"
)

func (c *code) exit(i int) {
	t := c.at(i)
	next := c.match(i, "sys . exit (", "os . _exit (", "exit (", "SystemExit (", "process . exit (", "Deno . exit (", "process . exitCode =")
	if function := t.block.Within(Function); t.text == "return" && function != nil && c.exitsWith(function.Name) {
		next = i + 1
	}
	if next == 0 {
		return
	}
	end, before := c.end(next), len(c.Exits)
	for j := next; j < end; j = max(j, c.at(j).pair) + 1 {
		exit := Exit{Span: c.at(j).Span, Block: t.block}
		status, err := strconv.Atoi(c.at(c.resolve(j)).text)
		if choice := slices.Contains([]string{"?", ":", "else"}, c.at(j-1).text) || c.at(j+1).text == "if"; err != nil || end > next+1 && !choice {
			continue
		} else if choice {
			exit.Block = &Block{Parent: t.block, Kind: Branch, Header: c.source(next, end)}
		}
		if exit.Status = status; c.resolve(j) != j {
			exit.End = exit.Start
		}
		c.Exits = append(c.Exits, exit)
	}
	if exit := (Exit{Span: Span{t.Start, t.Start}, Block: t.block}); len(c.Exits) == before && !c.exitsWith(c.at(next).text) {
		if end > next {
			exit.Status = Unknown
		}
		c.Exits = append(c.Exits, exit)
	}
}

// exitsWith reports whether a function of the script's own gives its exit status.
func (c *code) exitsWith(function string) bool {
	defined := strings.Contains(c.Text, "def "+function+"(") || strings.Contains(c.Text, "function "+function+"(")
	return defined && slices.ContainsFunc([]string{"xit(", "xit(await ", "exitCode = ", "exitCode = await "}, func(exit string) bool {
		return strings.Contains(c.Text, exit+function+"(")
	})
}
