package hooks

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"hooklab/sessions/doc"
)

// Verdict is a hook's word on what is about to happen.
type Verdict string

// The verdicts. A hook may also give none.
const (
	Allow Verdict = "allow"
	Ask   Verdict = "ask"
	// Deny refuses a call or a prompt, sends the model back from a stop, and replaces the result after a call.
	Deny Verdict = "deny"
)

// Message is text for the model.
type Message struct {
	Words  string // the hook's own
	Framed string // as the agent passes them on, if it adds to them
}

// Text is what the model reads.
func (m Message) Text() string { return cmp.Or(m.Framed, m.Words) }

// Answer is what one hook's output means.
type Answer struct {
	*Run
	JSON    *doc.Node // as much of the output as the agent accepts
	Assumed bool      // it is in a form whose effect is only assumed

	Verdict Verdict
	Reason  Message   // for a Deny or an Ask
	Context Message   // further text for the model
	Notice  string    // for the user alone
	Input   *doc.Node // in place of the call's whole input
	Report  *Report   // in place of the tool's result, for the later hooks of an event whose hooks run in order
	Halt    bool      // it ends the turn
	// Final says that the agent reads no further answer: it starts no later hook, and leaves any that is running.
	Final bool
}

// Decision is the combined effect of an event's hooks on what the engine does next.
// What they tell the model and the user, and whether they refuse, is in the Outcome.
type Decision struct {
	Allow   bool      // the call needs no approval
	Ask     *Answer   // it wants the user asked
	Input   *doc.Node // in place of the call's
	Skip    bool      // the call does not run, though nothing refused it
	Warning *Answer   // its Context goes ahead of the tool's result

	// AbortSkipsStop says that a turn which the outcome calls Aborted ends without the Stop stage.
	AbortSkipsStop bool
	// EndsWithStop says that the turn which these hooks have ended still reaches the Stop stage.
	EndsWithStop bool
	// SendBackLimit is how many times in a row the model can be sent back. Zero is no limit.
	SendBackLimit int
	// Unsent is what a later prompt carries, if the model is not sent back after all.
	Unsent Outcome
	// EnvFile has export lines that now join the agent's environment.
	EnvFile string
	// JobEnv and JobErr are for the stage BeforeJob: further variables for the job, and a reason for it to fail undone.
	JobEnv map[string]string
	JobErr error
}

// Question is a call's need for the user's approval.
type Question struct {
	Refusal  Message // what the model is told if the user says no
	Note     string  // the explanation in that case
	By       *Run    // the hook that asks. Otherwise the agent does, and first raises the Approval stage.
	Granted  bool    // it has approval already, so only a hook of the Approval stage can refuse
	NobodyIn bool    // there is no user to say yes
}

// Combine applies answers in the usual way: it passes on all their words in order, and then decides.
func Combine(o Occurrence, answers []Answer, out *Outcome) Decision {
	for _, a := range answers {
		if a.Notice != "" {
			out.Notify(a.Run, a.Notice, a.Notice)
		}
		if text := a.Context.Text(); text != "" {
			out.Context = append(out.Context, text)
			out.Hear(a.Run, a.Context.Words)
		}
	}
	return Decide(o, answers, out)
}

// Decide applies the verdicts of some answers. Deny beats Ask, which beats Allow, and the first reason counts.
// The last rewrite counts, and a halt ends the turn whatever else was said.
func Decide(o Occurrence, answers []Answer, out *Outcome) (d Decision) {
	var denial, halt *Answer
	for _, a := range answers {
		switch a.Verdict {
		case Deny:
			denial = cmp.Or(denial, &a)
		case Ask:
			d.Ask = cmp.Or(d.Ask, &a)
		case Allow:
			d.Allow = true
		}
		if d.Input = cmp.Or(a.Input, d.Input); a.Halt {
			halt = &a
		}
	}
	d.Allow = d.Allow && d.Ask == nil
	if denial != nil && (halt == nil || o.Moment != AtStop) {
		deny(o, *denial, out)
		Overrule(answers, Overruled, Allowed, Asked, Rewrote)
		d = Decision{}
	}
	if halt != nil {
		out.Halt(o.Moment)
		d.Skip = true
	}
	return d
}

func deny(o Occurrence, a Answer, out *Outcome) {
	switch o.Moment {
	case BeforeTool:
		out.Refuse(a.Reason.Text())
	case AfterTool:
		out.Told = a.Reason.Text()
	case AtStop:
		out.StopBlocked, out.Endless, out.Told = true, true, a.Reason.Text()
	default:
		if out.Denied = out.Denied || o.Blocks; o.Blocks && o.Moment == AtPrompt {
			out.Ended = PromptRejected
		}
		out.Notify(a.Run, a.Reason.Words, a.Reason.Text())
		return
	}
	out.Hear(a.Run, a.Reason.Words)
}

// Overrule explains the answers with some effects, which another answer has beaten.
func Overrule(answers []Answer, why string, beaten ...Effect) {
	for _, a := range answers {
		if slices.Contains(beaten, a.Effect) {
			a.Explain(Ignored, a.Basis, why)
		}
	}
}

// Pick finds the first of the answers of one kind, and explains the others. The reason has a %s:%d for its place.
func Pick(answers iter.Seq2[int, Answer], alike func(Answer) bool, why string) (picked *Answer) {
	for _, a := range answers {
		if alike(a) && picked == nil {
			picked = &a
		} else if alike(a) {
			a.Explain(Ignored, a.Basis, fmt.Sprintf(why, picked.File, picked.Line))
		}
	}
	return picked
}
