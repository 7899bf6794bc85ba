package live

import (
	"cmp"
	"errors"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
)

var (
	// varying are the lines ahead of a result that differ on every run.
	varying      = regexp.MustCompile(`^(?:Chunk ID: .*\n)?(?:Wall time: .*\n)?((?:Output:\n)?Exit code: .*\n)?Wall time: .*\n(Process .*\n)?(?:Original token count: .*\n)?`)
	codexSuccess = regexp.MustCompile(`^(Process exited with code 0|Process running|(Output:\n)?Exit code: 0)`)
	codexRefusal = regexp.MustCompile(`^((Command|Tool call) blocked by PreToolUse hook: |approval policy is Never|` +
		`patch rejected: writing|exec_command failed: .*style commands are not permitted)`)
	notAttempted = regexp.MustCompile(`^(unsupported call: |failed to parse function arguments|hook returned updatedInput)`)
	hookPrompt   = regexp.MustCompile(`(?s)<hook_prompt [^>]*>(.*?)</hook_prompt>`)
	notification = regexp.MustCompile(`(?s)<subagent_notification>(.*)</subagent_notification>`)
)

const unapprovedServer = "Output:\nMCP tool call requires approval"

// codexStep is what the program has shown of the present step.
type codexStep struct {
	served         *doc.Node // the item of an MCP call that is over
	delegated      bool
	subagentHeard  []string
	refusedToStart string
}

// subagentReport is what a request says of a subagent that has finished, or nil.
func subagentReport(q *request) *doc.Node {
	if match := notification.FindStringSubmatch(strings.Join(q.texts, "\n")); match != nil {
		report, _ := doc.ParseJSON([]byte(match[1]), doc.Strict)
		return report
	}
	return nil
}

// caller keeps the model idle while a subagent works: Codex would go on, and the script waits for the result.
func (c *codexCLI) caller(q *request) caller {
	switch {
	case !q.hasTools:
		return otherCaller
	case q.header.Get("X-Openai-Subagent") != "":
		if !c.step.delegated || c.step.subagentHeard == nil {
			c.step.delegated, c.step.subagentHeard = true, append([]string{}, q.instructions...)
		}
		return subagentModel
	case (c.step.delegated || strings.HasPrefix(q.result, `{"agent_id":`)) && subagentReport(q) == nil:
		return idleModel
	}
	return mainModel
}

// read implements adapter. Only the stream says whether a server's call failed, so that line is waited for.
func (c *codexCLI) read(line []byte, waiting *request) (over bool, err error) {
	switch l, _ := doc.ParseJSON(line, doc.Strict); l.Get("type").Str() {
	case "thread.started":
		c.started = true
	case "turn.completed":
		return true, nil
	case "turn.failed":
		return true, errors.New(l.Get("error", "message").Str())
	case "item.completed":
		if item := l.Get("item"); item.Get("type").Str() == "mcp_tool_call" {
			c.step.served = item
		} else if item.Get("tool").Str() == codexProfile.SubagentTool && len(item.Get("receiver_thread_ids").Elements()) > 0 {
			c.step.delegated = true
		}
	}
	if waiting == nil {
		return false, nil
	}
	served := strings.HasPrefix(waiting.namespace, "mcp__") && strings.HasPrefix(waiting.result, "Wall time: ")
	return !served || c.step.served != nil, nil
}

// quit implements quitter. The program leaves without a word if a hook stops a compaction.
func (c *codexCLI) quit(s step, stderr string) bool {
	if _, mistake, found := strings.Cut(stderr, "Error"); found && !c.started && c.config.Fatal != "" {
		c.step.refusedToStart = "Codex refused to start. Error" + mistake
	}
	return c.step.refusedToStart != "" || s.stage == hooks.BeforeCompact
}

// observedRun is a hook that the observer has seen begin.
type observedRun struct {
	*hooks.Run
	process int
	began   time.Time
	stdin   string
}

// observe reads one run from the observer's files.
func (c *codexCLI) observe(stem string) observedRun {
	read := func(part string) (string, time.Time) {
		info, err := os.Stat(stem + part)
		if err != nil {
			return "", time.Time{}
		}
		text, _ := os.ReadFile(stem + part)
		return string(text), info.ModTime()
	}
	o := observedRun{Run: &hooks.Run{Heard: hooks.Nobody}}
	o.process, _ = strconv.Atoi(filepath.Base(stem))
	o.Command, o.began = read(".command")
	o.stdin, _ = read(".stdin")
	status, ended := read(".exit")
	result := proc.Result{Finished: ended, Duration: ended.Sub(o.began)}
	result.Stdout, _ = read(".stdout")
	result.Stderr, _ = read(".stderr")
	var err error
	if result.Exit, err = strconv.Atoi(strings.TrimSpace(status)); err != nil { // Codex has ended it, unless it is async
		result.TimedOut, result.Exit, result.Finished, result.Duration = true, -1, time.Now(), time.Since(o.began)
	}
	o.Record(result)
	return o
}

// events lists those whose hooks have begun since the last step. SessionEnd is kept for the last.
func (c *codexCLI) events(stage hooks.Stage) (events []*hooks.Event) {
	files, _ := os.ReadDir(c.runs)
	var runs []observedRun
	for _, file := range files {
		if name, is := strings.CutSuffix(file.Name(), ".stdin"); is && !c.seen[name] {
			runs = append(runs, c.observe(filepath.Join(c.runs, name)))
		}
	}
	slices.SortFunc(runs, func(a, b observedRun) int { return cmp.Or(a.began.Compare(b.began), a.process-b.process) })
	for _, run := range runs {
		payload, _ := doc.ParseJSON([]byte(run.stdin), doc.Strict)
		spec, known := codexProfile.Event(payload.Get("hook_event_name").Str())
		if !known || spec.Moment == hooks.AtEnd && stage != hooks.End {
			continue
		}
		c.seen[strconv.Itoa(run.process)] = true
		i := slices.IndexFunc(events, func(e *hooks.Event) bool { return e.Stdin == run.stdin })
		if i < 0 {
			i, events = len(events), append(events, &hooks.Event{Name: spec.Name, Subject: payload.Get(spec.Subject).Str(), Stdin: run.stdin})
		}
		if run.TimedOut && slices.ContainsFunc(c.config.Hooks, func(h hooks.Hook) bool {
			return h.Async && h.Event == spec.Name && h.Command == run.Command
		}) {
			run.Record(proc.Result{})
		}
		events[i].Runs = append(events[i].Runs, run.Run)
	}
	return events
}

func (c *codexCLI) outcome(s step) hooks.Outcome {
	shown := c.step
	if c.step = (codexStep{}); shown.refusedToStart != "" {
		return hooks.Outcome{Ended: hooks.NotStarted, Note: shown.refusedToStart}
	}
	out := hooks.Outcome{Events: c.events(s.stage), SubagentContext: shown.subagentHeard}
	call := s.rules.Receive(s.call)
	for _, event := range out.Events {
		if left := s.rules.Annotate(event, call); event.Name == "PreToolUse" {
			call = left
		}
	}
	if s.next != nil {
		out.Context = s.next.instructions
	}
	switch {
	case s.next == nil:
		codexEnding(&out, s.stage)
	case s.stage == hooks.Stop:
		var reasons []string
		for _, match := range hookPrompt.FindAllStringSubmatch(strings.Join(s.next.texts, "\n"), -1) {
			reasons = append(reasons, html.UnescapeString(match[1]))
		}
		out.Told = strings.Join(reasons, "\n\n")
	case s.stage == hooks.BeforeCall:
		if shown.result(&out, call, s.next); out.Denied {
			c.denied = append(c.denied, s.call)
		}
	}
	confirmHearing(&out, out.Heard()+strings.Join(out.SubagentContext, "\n"), heardAll)
	return out
}

// heardAll reports whether each line of a hook's words is in a text. Its context and its reason may stand apart.
func heardAll(text, words string) bool {
	return !slices.ContainsFunc(strings.Split(words, "\n"), func(line string) bool { return !strings.Contains(text, line) })
}

// did reports whether a hook of an event had an effect.
func did(out *hooks.Outcome, event string, effects ...hooks.Effect) bool {
	for e, run := range out.Runs() {
		if e.Name == event && slices.Contains(effects, run.Effect) {
			return true
		}
	}
	return false
}

// codexEnding says why the model is not called again.
func codexEnding(out *hooks.Outcome, stage hooks.Stage) {
	switch {
	case did(out, "SessionStart", hooks.Halted), stage == hooks.BeforeCompact:
		out.Halt(hooks.AtStart)
		out.Denied = did(out, "PreCompact", hooks.Halted)
	case did(out, "Stop", hooks.Halted):
		out.Halt(hooks.AtStop)
	}
}

// result fills in what came of a call, from the model's next request.
func (shown codexStep) result(out *hooks.Outcome, call hooks.Call, next *request) {
	out.Told = varying.ReplaceAllString(next.result, "$1$2")
	reported := out.Told != next.result // by the tool itself
	out.Asked = strings.HasPrefix(out.Told, unapprovedServer)
	out.Denied = out.Asked || codexRefusal.MatchString(out.Told) || did(out, "PermissionRequest", hooks.Blocked)
	followed := slices.ContainsFunc(out.Events, func(e *hooks.Event) bool { return e.Name == "PostToolUse" })
	switch {
	case out.Denied || did(out, "PostToolUse", hooks.Blocked):
		out.IsError = true
	case shown.served != nil:
		out.IsError = shown.served.Get("status").Str() == "failed"
	case reported || !followed && !shown.delegated:
		out.IsError = !codexSuccess.MatchString(out.Told)
	}
	if strings.HasPrefix(out.Told, `{"agent_id":`) {
		out.Told = subagentReport(next).Get("status", "completed").Str()
	}
	if !out.Denied && !notAttempted.MatchString(out.Told) {
		out.Ran = &call
	}
}
