package claude

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"hooklab/sessions/hooks"
)

const (
	maxContext = 10000 // characters; longer context is replaced by a file's path
	maxRefusal = 52000
)

// inform passes on what an answer has to say, apart from any refusal.
func (j *judge) inform(a answer) {
	run, event := a.run, j.spec.Name
	if a.notice != "" {
		j.out.Notify(run, a.notice, j.label+" says: "+a.notice)
		j.explain(run, hooks.Informed, "Its systemMessage is shown to the user. The model does not see it.")
		if event == sessionStart {
			run.Basis = hooks.Documented // a headless run reports no notice this early
		}
	}
	plain := strings.TrimSpace(run.Stdout)
	switch {
	case a.context != "" && j.spec.Moment == hooks.AtStop:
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
	if j.spec.Name == postToolBatch && j.out.Ended != "" {
		j.out.Context = append(j.out.Context, stopNote(j.label, cmp.Or(j.batchReason, "Execution stopped by PostToolBatch hook")))
	}
	j.sentBack = hooks.Outcome{Context: slices.Concat(j.feedback, j.reminders), Feedback: j.out.Feedback}
	if told := slices.Concat(j.reminders, j.feedback); len(told) > 0 {
		j.out.StopBlocked, j.out.Told = true, strings.Join(told, "\n")
	}
}

func (j *judge) contextMessage(words string) string {
	name := j.spec.Name
	if j.spec.OnTool() {
		name = j.label
	}
	return strings.TrimSpace(name + " hook additional context: " + words)
}

// passOn records that the model hears a hook's words, and returns them as it gets them.
func (j *judge) passOn(run *hooks.Run, words string) string {
	if len(utf16.Encode([]rune(words))) > maxContext {
		path := j.notes.Path(fmt.Sprintf("hook-%d-%d.txt", j.calls, len(j.out.Feedback)))
		_ = j.host.Site.Files.Write(path, words) // the model is given the path either way
		words = fmt.Sprintf("<persisted-output>\nOutput too large (%.1fKB). Full output saved to: %s\n\nPreview (first 2KB):\n%s\n...\n</persisted-output>",
			float64(len(words))/1024, path, cut(words, 2000))
	}
	j.out.Hear(run, words)
	return words
}

func cut(text string, size int) string {
	return strings.ToValidUTF8(text[:min(len(text), size)], "")
}

// forget undoes the telling of context that does not reach the model after all.
func forget(out *hooks.Outcome) {
	for _, run := range out.Runs() {
		if run.Heard == hooks.Model {
			run.Heard, run.Message = hooks.Nobody, ""
		}
	}
	out.Context, out.Feedback = nil, nil
}
