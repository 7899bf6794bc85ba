package hooks

// Facts are what a reader of hooks needs to know about an agent, and cannot
// learn from its Profile or by sending it a sample event.
type Facts struct {
	// FollowsCd is set if hooks run wherever the model last changed folder to.
	FollowsCd bool
	// LoopField is the payload key that tells a Stop hook that it has sent the model back before.
	LoopField string
	// LoopLimit is the handler key that bounds how often a Stop hook is obeyed, if there is one.
	LoopLimit string
	// Subjects has every value that a matcher can meet, for the events where the list is closed.
	Subjects map[string][]string
	// Tools, Fields and Variables are real, or once were, though no sample shows them.
	Tools, Fields, Variables []string
	// RareTools are in the Profile, but the agent usually does not offer them to the model.
	RareTools []string
	// ShellOptions are text keys that the model may add to a shell call, beside its command.
	ShellOptions []string
	// Prequoted are the variables that the agent itself puts into a command, in quotes, where they have no braces.
	Prequoted []string
	// Rereads is set if it also runs the hooks in another agent's files, by rules of its own.
	Rereads bool
	// MakesExecutable, if set, reports whether the agent itself gives a hook's script its execute bits.
	MakesExecutable func(hook Hook) bool
	// GroupKeys and HandlerKeys are the keys that the agent reads in a configuration.
	GroupKeys, HandlerKeys []string
	// Timeout names the key and unit of a hook's time limit, unless that is `"timeout", in seconds`.
	Timeout string
	// Refusal is a JSON answer that blocks a tool call, to show people.
	Refusal string
	// OffSwitch is a write in the project that turns all its hooks off, if there is one.
	OffSwitch *Write
	// Inert explains a filter, other than the matcher, that can never pass. The key names it, and is "" if there is none.
	Inert func(hook Hook) (key, reason, fix string)
}

// Known is an agent that states its Facts.
type Known interface {
	Facts() Facts
}
