package hooks

import (
	"time"

	"hooklab/sessions/doc"
)

// PluginType is the type of a hook that is a function in a TypeScript or JavaScript plugin. Its Command is the file.
const PluginType = "plugin"

// OnLoad stands for the event of a plugin whose hooks cannot be told without running it.
const OnLoad = "(on load)"

// Module is the file of a TypeScript or JavaScript plugin that the agent tries to load.
type Module struct {
	Place
	Options *doc.Node // its factories' second argument
	// Sources are the texts of the file and of all that it imports, by path.
	Sources map[string]string
}

// PluginCall is one call of a plugin's hook, and what came of it.
type PluginCall struct {
	// Input and Output are the arguments. One that is nil is left out.
	Input  *doc.Node `json:"input,omitempty"`
	Output *doc.Node `json:"output,omitempty"`
	// Unawaited says that the agent does not wait for the hook. It then has Grace to end before the session moves on.
	Unawaited bool          `json:"-"`
	Grace     time.Duration `json:"-"`

	// After is Output as the hook left it.
	After *doc.Node `json:"output_after,omitempty"`
	// Replaced has the objects in Output that the hook assigned over, as it left them.
	Replaced *doc.Node `json:"-"`
	Returned *doc.Node `json:"returned,omitempty"`
	Thrown   *Thrown   `json:"thrown,omitempty"`
	// Fate is set if the call neither returned nor threw.
	Fate Fate `json:"fate,omitempty"`
	// At is the file and line at which it threw or exited, or else the hook's own.
	At string `json:"at,omitempty"`
	// Unsupplied names what it used and hooklab only stands in for, such as client.session.get.
	Unsupplied []string `json:"unsupplied,omitempty"`
}

// Thrown is what a plugin threw.
type Thrown struct {
	Name    string `json:"name"` // such as TypeError; "" for what is not an Error
	Message string `json:"message"`
}

// Fate is how a call of a plugin failed to come back.
type Fate string

// The fates.
const (
	Pending     Fate = "pending"     // nothing waited for it
	Exited      Fate = "exited"      // it ended the process
	Stuck       Fate = "stuck"       // it awaits something that nothing is left to bring about
	Overran     Fate = "timed-out"   // hooklab stopped waiting
	Unsupported Fate = "unsupported" // it needs a part of Bun that node lacks
)
