package script

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	argumentTest = regexp.MustCompile(`len\(\s*(sys\.)?argv|argv\.length|IndexError`)
	delegates    = strings.Fields("subprocess child_process node:child_process system popen urllib requests socket fetch http https syslog logging")
)

// input notes a read of stdin, an argument or a variable, and any literal string.
func (c *code) input(i int) {
	t := c.at(i)
	if t.quoted {
		c.Words = append(c.Words, Use{Span: t.Span, Name: t.value})
	} else {
		c.Identifiers = append(c.Identifiers, Use{Span: t.Span, Name: t.text})
	}
	if c.readsStdin(i) {
		c.Stdin = append(c.Stdin, Input{t.Span, t.block, t.text == "readFileSync" || c.match(i-6, "json . load ( sys . stdin") > 0 || c.match(i-2, "sys . stdin . read ( )") > 0})
	}
	c.Delegates = c.Delegates || slices.Contains(delegates, t.text+t.value)
	c.argument(i)
	c.variable(i)
}

func (c *code) argument(i int) {
	if next := c.match(i, "sys . argv [", "argv [", "process . argv [", "process . argv . slice ("); next > 0 {
		position, _ := strconv.Atoi(c.at(next).text)
		if c.Language == JavaScript {
			position--
		}
		// All of the arguments, taken as a list, may well be options.
		listed := c.at(next-1).text == "(" || c.at(next+1).text == ":"
		optional := listed || c.hasFallback(next+2) || strings.Contains(c.at(next+2).text, "==") || argumentTest.MatchString(c.Text)
		if position > 0 {
			c.Arguments = append(c.Arguments, Use{c.span(i, next+2), strconv.Itoa(position), optional})
		}
	}
}

func (c *code) variable(i int) {
	next := c.match(i, "os . environ . get (", "environ . get (", "os . getenv (", "getenv (", "os . environ [", "environ [",
		"process . env .", "process . env ?.", "process . env [", "Bun . env .", "Deno . env . get (")
	if name := c.at(next); next > 0 && (name.quoted || !strings.ContainsAny(c.at(next-1).text, "([")) {
		after := max(next, c.at(next-1).pair) + 1
		if use := (Use{c.span(i, after), name.text + name.value, c.hasFallback(next+1) || c.hasFallback(after)}); c.at(after).text == "=" {
			c.Assigns = append(c.Assigns, use.Name)
		} else {
			c.Variables = append(c.Variables, use)
		}
	}
}

// hasFallback reports whether what follows a read gives something other than emptiness in its place.
func (c *code) hasFallback(i int) bool {
	value := c.at(i + 1)
	empty := value.quoted && strings.Trim(value.value, "{}") == "" || value.text == "None"
	return slices.Contains([]string{",", "or", "||", "??"}, c.at(i).text) && !empty &&
		(c.at(i).text != "," || c.at(i-1).quoted)
}

func (c *code) readsStdin(i int) bool {
	t := c.at(i)
	return t.text == "stdin" && c.at(i+1).text != "=" && c.at(i+1).text != ":" || t.value == "/dev/stdin" ||
		c.match(i, "input ( )", "fileinput") > 0 || (strings.HasPrefix(t.text, "readFile") || t.text == "open") && c.at(i+1).text == "(" && c.at(i+2).text == "0"
}
