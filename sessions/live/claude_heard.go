package live

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"hooklab/sessions/agents/claude"
	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

var (
	// opening is how the program begins each message that it passes on from a hook.
	opening = regexp.MustCompile(`(?m)^[A-Z]\w+(:\S+)? hook (additional context: |success: |blocking error from command: |feedback:$|stopped continuation: )`)
	// complaint is the program's own, which it reports as if it were the hook's stderr.
	complaint = regexp.MustCompile(`(?s)^(Hook JSON output validation failed|Hook output looks like|Failed to run: ).*`)
	// moved is how the program tells the model of a cd.
	moved = regexp.MustCompile(`(?m)^# Environment update\n - Primary working directory: (.+) \(was .+\)$`)
	// boilerplate is where the program's own text certainly starts.
	boilerplate = regexp.MustCompile(`\n</system-reminder>|\n\n# Environment\n`)
)

const (
	savedToFile = "</persisted-output>"
	fromPlugin  = "This hook comes from the "
	// longText is a length beyond which the program may have cut a hook's words.
	longText = 2000
)

// messages are the hooks' among all that a request sends the model.
func (c *claudeCode) messages(next *request) (messages []string) {
	for _, run := range c.finished {
		if run.Heard == hooks.Model { // by the rules; only the request can say
			run.Heard, run.Message = hooks.Nobody, ""
		}
	}
	if next == nil {
		return nil
	}
	texts := next.texts
	// For older models the program appends its messages to a tool's result.
	latestFirst := func(a, b string) int { return c.results[b].order - c.results[a].order }
	for _, id := range slices.SortedFunc(maps.Keys(next.results), latestFirst) {
		if rest, ok := strings.CutPrefix(next.results[id], c.results[id].told); ok {
			texts = slices.Insert(texts, 0, rest)
		}
	}
	if move := moved.FindStringSubmatch(strings.Join(texts, "\n")); move != nil {
		c.cwd = move[1]
	}
	for _, message := range hookMessages(texts) {
		message = c.ownURLs.Replace(message)
		if i := slices.IndexFunc(c.foretold, func(told string) bool { return strings.HasPrefix(message, told) }); i >= 0 {
			c.foretold = slices.Delete(c.foretold, i, i+1)
		} else {
			messages = append(messages, c.trim(message))
		}
	}
	c.foretold = nil
	return messages
}

// hear fills in what the model was sent from hooks, and whose words those are.
func (c *claudeCode) hear(out *hooks.Outcome, next *request) {
	out.Context = c.messages(next)
	if next != nil {
		credit(out, c.finished)
		c.forget()
	}
}

// forget drops the runs that have had their chance. An async hook that has only just finished is passed on a turn later.
func (c *claudeCode) forget() {
	c.finished = slices.DeleteFunc(c.finished, func(run *hooks.Run) bool { return !run.Async || run.Heard == hooks.Model })
}

// credit finds whose words an outcome's messages hold. If more runs said them than the model heard, the latest get the credit.
func credit(out *hooks.Outcome, runs []*hooks.Run) {
	heard := out.Context
	if out.Denied {
		heard = append(slices.Clone(heard), out.Told)
	}
	saidLater := map[string]int{}
	for _, run := range runs {
		for _, words := range sayings(run) {
			saidLater[words]++
		}
	}
	for _, run := range runs {
		for _, words := range sayings(run) {
			times := 0
			for _, message := range heard {
				for end := endOf(words, message); end > 0; end = endOf(words, message[:max(0, end-len(words))]) {
					times++
				}
			}
			if saidLater[words]--; saidLater[words] < times {
				out.Hear(run, words)
			}
		}
	}
}

// hookMessages picks the hooks' messages out of a request. Each runs on to the next.
func hookMessages(texts []string) (messages []string) {
	for _, text := range texts {
		starts := opening.FindAllStringIndex(text, -1)
		for i, start := range starts {
			end := len(text)
			if i+1 < len(starts) {
				end = starts[i+1][0]
			}
			messages = append(messages, strings.TrimSpace(boilerplate.Split(text[start[0]:end], 2)[0]))
		}
	}
	return messages
}

// trim cuts off the program's own notes, which follow a hook's words with only a blank line between.
func (c *claudeCode) trim(message string) string {
	end := max(strings.LastIndex(message, savedToFile), strings.LastIndex(message, fromPlugin)) + 1
	for _, run := range c.finished {
		for _, words := range sayings(run) {
			end = max(end, endOf(words, message))
		}
	}
	if blank := strings.Index(message[end:], "\n\n"); blank >= 0 {
		return message[:end+blank]
	}
	return message
}

// sayings are the parts of a hook's output that the program might pass on.
func sayings(run *hooks.Run) []string {
	root, _ := doc.ParseJSON([]byte(run.Stdout), doc.Strict)
	if run.Async {
		root = claude.AsyncAnswer(run.Stdout)
	}
	specific := root.Get("hookSpecificOutput")
	plain := run.Stdout
	if root.Is(doc.Map) {
		plain = "" // the program quotes an object only to complain of it
	}
	var all []string
	for _, words := range []string{
		specific.Get("additionalContext").Str(), specific.Get("permissionDecisionReason").Str(), specific.Get("decision",
			"message").Str(),
		root.Get("reason").Str(), root.Get("systemMessage").Str(), root.Get("stopReason").Str(),
		plain, complaint.ReplaceAllString(run.Stderr, ""),
	} {
		if words = strings.TrimSpace(words); words != "" && !slices.Contains(all, words) {
			all = append(all, words)
		}
	}
	return all
}

// endOf is where a hook's words end in a message that passes them on, or zero. They must fill
// the rest of their lines, since the message may also quote the command that printed them.
func endOf(words, message string) int {
	if len(words) > longText && !strings.Contains(message, words) && strings.Contains(message, words[:longText/2]) {
		return len(message)
	}
	for at := strings.LastIndex(message, words); at >= 0; at = strings.LastIndex(message[:at+len(words)-1], words) {
		before := strings.TrimRight(message[:at], " \t")
		after, _, _ := strings.Cut(message[at+len(words):], "\n")
		if (before == "" || strings.HasSuffix(before, ":") || strings.HasSuffix(before, "\n")) && strings.TrimSpace(after) == "" {
			return at + len(words)
		}
	}
	return 0
}
