package claude

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"hooklab/sessions/doc"
	"hooklab/sessions/hooks"
)

const (
	maxContext = 10000 // characters; longer context is replaced by a file's path
	maxRefusal = 52000
)

// inform passes on what an answer has to say, apart from any refusal.
func (j *judge) inform(a answer) {
	run, event := a.run, j.Name
	if a.notice != "" {
		j.out.Notify(run, a.notice, j.label+" says: "+a.notice)
		j.explain(run, hooks.Informed, "Its systemMessage is shown to the user. The model does not see it.")
		if event == sessionStart {
			run.Basis = hooks.Documented // a headless run reports no notice this early
		}
	}
	plain := strings.TrimSpace(run.Stdout)
	switch {
	case a.context != "" && j.Moment == hooks.AtStop:
		j.reminders = append(j.reminders, j.contextMessage(j.passOn(run, a.context)))
		j.explain(run, hooks.Blocked, "On "+event+", additionalContext alone gives the model another turn.")
	case a.context != "" && event != sessionEnd && !j.suspect(a):
		if words := j.passOn(run, a.context); event == preToolUse && !j.respelt || event == sessionStart {
			j.pooled = append(j.pooled, words)
		} else {
			j.out.Context = append(j.out.Context, j.contextMessage(words))
		}
		j.explain(run, hooks.Informed, "Its additionalContext reaches the model.")
	case plain != "" && !a.json && !a.failed() && run.Exit == 0 && (event == sessionStart || event == userPromptSubmit):
		j.out.Context = append(j.out.Context, j.label+" hook success: "+j.passOn(run, plain))
		j.explain(run, hooks.Informed, "Exit 0: on "+event+", stdout becomes context for the model.")
	}
}

// send writes the messages that wait for all of the event's hooks.
func (j *judge) send() {
	if j.pooled != nil {
		j.out.Context = append(j.out.Context, j.contextMessage(strings.Join(j.pooled, "\n")))
	}
	if j.Name == postToolBatch && j.out.Ended != "" {
		j.out.Context = append(j.out.Context, stopNote(j.label, cmp.Or(j.batchReason, "Execution stopped by PostToolBatch hook")))
	}
	j.decision.Unsent = hooks.Outcome{Context: slices.Concat(j.feedback, j.reminders), Feedback: j.out.Feedback}
	if told := slices.Concat(j.reminders, j.feedback); len(told) > 0 {
		j.out.StopBlocked, j.out.Told = true, strings.Join(told, "\n")
	}
}

func (j *judge) contextMessage(words string) string {
	name := j.Name
	if j.OnTool() {
		name = j.label
	}
	return strings.TrimSpace(name + " hook additional context: " + words)
}

// passOn records that the model hears a hook's words, and returns them as it gets them.
func (j *judge) passOn(run *hooks.Run, words string) string {
	if len(utf16.Encode([]rune(words))) > maxContext {
		path := j.TempFile(fmt.Sprintf("hook-%d-%d.txt", j.Calls, len(j.out.Feedback)))
		_ = j.Site.Files.Write(path, words) // the model is given the path either way
		words = fmt.Sprintf("<persisted-output>\nOutput too large (%.1fKB). Full output saved to: %s\n\nPreview (first 2KB):\n%s\n...\n</persisted-output>",
			float64(len(words))/1024, path, cut(words, 2000))
	}
	j.out.Hear(run, words)
	return words
}

func cut(text string, size int) string {
	return strings.ToValidUTF8(text[:min(len(text), size)], "")
}

var deafToAsyncStderr = []string{sessionStart, userPromptSubmit, permissionRequest, subagentStart}

// Late implements hooks.Rules.
func (*session) Late(o hooks.Occurrence, run *hooks.Run, out *hooks.Outcome) {
	label := label(o.Name, o.Event.Subject)
	root := AsyncAnswer(run.Stdout)
	first := root.Get("systemMessage").Str() // with nobody waiting to show it, it goes to the model
	out.Hear(run, first)
	if stderr := strings.TrimSpace(run.Stderr); run.Exit == 2 && stderr != "" && !slices.Contains(deafToAsyncStderr, run.Event) {
		report := label + " hook ran in the background and exited with code 2, so it didn't block anything. Its stderr: " + stderr
		first = strings.TrimPrefix(first+"\n"+report, "\n") + leaveOut(out, report, stderr)
		out.Hear(run, stderr)
	}
	context := root.Get("hookSpecificOutput", "additionalContext").Str()
	out.Hear(run, context)
	run.Explain(hooks.Ignored, hooks.Observed, hooks.NotAwaited)
	for _, text := range []string{first, context} {
		if text != "" {
			out.Context = append(out.Context, strings.TrimSpace(label+" hook additional context: "+text))
			run.Explain(hooks.Informed, hooks.Observed, hooks.NotAwaited+" Its message joined the model's next turn.")
		}
	}
}

var leftOut = regexp.MustCompile(`\n(\d+) more background hook reports? (?:was|were) left out\.$`)

// leaveOut removes from a turn's context an earlier report that is like a new one.
// It returns the count of all those left out, which moves to the end of the latest report.
func leaveOut(out *hooks.Outcome, report, words string) string {
	count := 0
	for i, text := range slices.Backward(out.Context) {
		if match := leftOut.FindStringSubmatch(text); match != nil {
			earlier, _ := strconv.Atoi(match[1])
			count, text = count+earlier, strings.TrimSuffix(text, match[0])
		}
		text, alike := strings.CutSuffix(text, report)
		if out.Context[i] = strings.TrimSpace(text); !alike {
			continue
		}
		if count++; strings.HasSuffix(text, "additional context: ") {
			out.Context = slices.Delete(out.Context, i, i+1)
		}
		if heard := slices.Index(out.Feedback, words); heard >= 0 {
			out.Feedback = slices.Delete(out.Feedback, heard, heard+1)
		}
	}
	switch count {
	case 0:
		return ""
	case 1:
		return "\n1 more background hook report was left out."
	}
	return fmt.Sprintf("\n%d more background hook reports were left out.", count)
}

// AsyncAnswer is all of an async hook's stdout, or else its first line that is an object.
// Unlike any other answer, its shape is not checked.
func AsyncAnswer(stdout string) *doc.Node {
	for _, text := range append([]string{stdout}, strings.Split(stdout, "\n")...) {
		if root, err := doc.ParseJSON([]byte(text), doc.Strict); err == nil && root.Is(doc.Map) && root.Get("async") == nil {
			return root
		}
	}
	return nil
}
