package hooks

import (
	"cmp"
	"iter"
	"strings"

	"hooklab/sessions/coverage"
	"hooklab/sessions/doc"
	"hooklab/sessions/proc"
)

// Outcome is what came of one step.
type Outcome struct {
	Denied      bool `json:"denied"`
	IsError     bool `json:"is_error"`
	StopBlocked bool `json:"stop_blocked"`
	Asked       bool `json:"asked"`   // the user was asked, or would have been
	Aborted     bool `json:"aborted"` // a hook cut the turn short

	Told    string   `json:"told"`    // the tool's result, or a Stop hook's message
	Context []string `json:"context"` // other hook text that the model got
	Notices []string `json:"notices"` // text for the user alone
	// Feedback is the hooks' own words among Told and Context, without the agent's framing.
	Feedback []string `json:"feedback"`
	// SubagentContext is the hook text that a subagent got before its first step.
	SubagentContext []string `json:"subagent_context,omitempty"`
	// Note explains what the hooks do not: a permission rule, a tool that is not modelled.
	Note string `json:"note,omitempty"`
	// Ran is the call as it ran, after any rewriting; nil if it did not.
	Ran *Call `json:"ran,omitempty"`
	// ToolSkipped says that the call went ahead, but hooklab was asked not to carry it out.
	ToolSkipped bool `json:"tool_skipped,omitempty"`

	Events []*Event `json:"events"`
	// Ended is set when a hook ends the run.
	Ended Ending `json:"ended,omitempty"`
	// Endless says that the agent would obey a Stop hook for ever.
	Endless bool `json:"-"`
	// Interrupted says that the turn ends at once, so that its further calls are not looked at.
	Interrupted bool `json:"-"`
	// Idle says that a prompt was a command of the agent's own, which gave the model no turn.
	Idle bool `json:"-"`
	// Rewritten is the input that the hooks give the call, if they change it.
	Rewritten *doc.Node `json:"-"`
}

// Ending is how a run ended.
type Ending string

// The endings.
const (
	Completed      Ending = "completed"
	PromptRejected Ending = "prompt_rejected"
	HookStopped    Ending = "hook_stopped"
	StopPrevented  Ending = "stop_hook_prevented"
	TurnLimit      Ending = "turn_limit"
	NotStarted     Ending = "not_started" // the agent refused its settings, or the folder
)

// Event is one event and what each hook configured for it did.
type Event struct {
	Name    string `json:"event"`
	Subject string `json:"subject,omitempty"` // what matchers were tested against
	Stdin   string `json:"stdin"`
	Runs    []*Run `json:"hooks"`
	// PluginHooks are what the event maps to, in an agent that has plugins.
	PluginHooks []string `json:"plugin_hooks,omitempty"`
	// Dropped is what has stopped loading since the session began.
	Dropped []Dropped `json:"dropped,omitempty"`
}

// Dropped is what had stopped loading, since the session began, by the last of the outcome's events.
func (o *Outcome) Dropped() []Dropped {
	if len(o.Events) == 0 {
		return nil
	}
	return o.Events[len(o.Events)-1].Dropped
}

// Effect is what the agent made of a hook.
type Effect string

// The effects.
const (
	Skipped  Effect = "skipped" // it did not fire
	NotRun   Effect = "not-run" // it would fire, but cannot be run offline
	Passed   Effect = "passed"  // it let the work go on
	Blocked  Effect = "blocked"
	Allowed  Effect = "allowed"
	Asked    Effect = "asked"
	Rewrote  Effect = "rewrote"
	Informed Effect = "informed"
	Halted   Effect = "halted"
	Failed   Effect = "failed"  // it broke, and the work went on
	Ignored  Effect = "ignored" // it answered, to no effect
)

// Audience is who heard a hook's message.
type Audience string

// The audiences.
const (
	Nobody Audience = "nobody"
	Model  Audience = "model"
	User   Audience = "user"
)

// Run is one hook at one event.
type Run struct {
	Hook
	Fired    bool    `json:"fired"`
	Stdout   string  `json:"stdout"`
	Stderr   string  `json:"stderr"`
	Exit     int     `json:"exit"`
	Status   int     `json:"http_status,omitempty"`
	TimedOut bool    `json:"timed_out,omitempty"`
	Millis   float64 `json:"duration_ms"`

	Effect  Effect   `json:"effect"`
	Why     string   `json:"why"`
	Basis   Basis    `json:"basis"`
	Heard   Audience `json:"heard"`
	Message string   `json:"message,omitempty"`
	State   string   `json:"state,omitempty"` // as the agent's own log would put it

	PluginCall *PluginCall `json:"plugin_call,omitempty"`

	// These are set by sessions.Trace.Cover, from a second run.
	Coverage []coverage.File  `json:"coverage,omitzero"`
	Traced   *coverage.Report `json:"trace,omitempty"`

	Script     string      `json:"script,omitempty"` // the file that the command runs
	ScriptText string      `json:"-"`
	Process    proc.Result `json:"-"`
	Capped     bool        `json:"-"` // its time limit was the host's, and not the agent's
	Sockets    bool        `json:"-"` // its streams were sockets
}

// Record notes how the hook's process ended.
func (r *Run) Record(p proc.Result) {
	r.Fired, r.Process = true, p
	r.Stdout, r.Stderr, r.Exit, r.TimedOut = p.Stdout, p.Stderr, p.Exit, p.TimedOut
	r.Millis, r.Status = Millis(p.Duration), p.Status
	if p.Err != nil {
		r.Stderr = p.Err.Error()
	}
}

// Unfinished reports whether the session left the hook running, so that it has no exit status.
func (r *Run) Unfinished() bool {
	return r.Fired && r.Type == CommandType && r.Millis == 0 && r.Process.Finished.IsZero()
}

// Explain records what the agent made of the run.
func (r *Run) Explain(effect Effect, basis Basis, why string) {
	r.Effect, r.Basis, r.Why = effect, basis, why
}

// Hear records that a hook's words reached the model. The caller frames them in Told or Context.
func (o *Outcome) Hear(r *Run, words string) {
	if words = strings.TrimSpace(words); words == "" {
		return
	}
	if r.Heard != Model {
		r.Message = "" // it was for the user alone, and stays in Notices
	}
	r.Heard, r.Message = Model, strings.TrimSpace(r.Message+"\n"+words)
	o.Feedback = append(o.Feedback, words)
}

// Notify shows a hook's words, in the agent's framing, to the user alone.
func (o *Outcome) Notify(r *Run, words, framed string) {
	if words = strings.TrimSpace(words); words != "" && r.Heard != Model {
		r.Heard, r.Message = User, words
	}
	if framed != "" {
		o.Notices = append(o.Notices, framed)
	}
}

// Refuse records that a call was refused, and what the model reads in place of its result.
func (o *Outcome) Refuse(told string) { o.Denied, o.IsError, o.Told = true, true, told }

// Refuser is what refused a call.
type Refuser string

// The refusers.
const (
	ByHook Refuser = "hook"
	ByRule Refuser = "rule" // the agent's own permission check
)

// Validate implements doc.Validator.
func (r *Refuser) Validate() error {
	return OneOf("kind of refusal", string(*r), string(ByHook), string(ByRule))
}

// RefusedBy says what refused the step, or is "" if nothing did.
func (o *Outcome) RefusedBy() Refuser {
	if !o.Denied && !o.StopBlocked {
		return ""
	}
	for _, run := range o.Runs() {
		if run.Effect == Blocked || run.Effect == Halted || run.Effect == Asked && o.Asked {
			return ByHook
		}
	}
	return ByRule
}

// Halt records that a hook ends the turn at some moment.
func (o *Outcome) Halt(at Moment) {
	switch at {
	case AtStop:
		o.Ended, o.StopBlocked, o.Told, o.Feedback = StopPrevented, false, "", nil
	case AtPrompt:
		o.Ended, o.Denied = PromptRejected, true
	default:
		o.Ended = HookStopped
	}
}

// Forget undoes the telling of context that does not reach the model after all.
func (o *Outcome) Forget() {
	for _, run := range o.Runs() {
		if run.Heard == Model {
			run.Heard, run.Message = Nobody, ""
		}
	}
	o.Context, o.Feedback = nil, nil
}

// Heard is everything that reached the model.
func (o *Outcome) Heard() string {
	return strings.TrimSpace(strings.Join(append([]string{o.Told}, o.Context...), "\n"))
}

// Runs yields every hook of every event.
func (o *Outcome) Runs() iter.Seq2[*Event, *Run] {
	return func(yield func(*Event, *Run) bool) {
		for _, event := range o.Events {
			for _, run := range event.Runs {
				if !yield(event, run) {
					return
				}
			}
		}
	}
}

// Join adds a later outcome of the same step.
func (o *Outcome) Join(later Outcome) {
	o.Context = append(o.Context, later.Context...)
	o.Notices = append(o.Notices, later.Notices...)
	o.Feedback = append(o.Feedback, later.Feedback...)
	o.Events = append(o.Events, later.Events...)
	o.Denied, o.StopBlocked = o.Denied || later.Denied, o.StopBlocked || later.StopBlocked
	o.Told = strings.TrimSpace(o.Told + "\n" + later.Told)
	o.Note = strings.TrimSpace(o.Note + " " + later.Note)
	o.IsError, o.Asked = o.IsError || later.IsError, o.Asked || later.Asked
	o.Aborted, o.Endless = o.Aborted || later.Aborted, o.Endless || later.Endless
	o.Interrupted, o.Idle = o.Interrupted || later.Interrupted, o.Idle || later.Idle
	o.SubagentContext = append(o.SubagentContext, later.SubagentContext...)
	o.ToolSkipped = o.ToolSkipped || later.ToolSkipped
	o.Rewritten = cmp.Or(later.Rewritten, o.Rewritten)
	o.Ran, o.Ended = cmp.Or(later.Ran, o.Ran), cmp.Or(later.Ended, o.Ended)
}
