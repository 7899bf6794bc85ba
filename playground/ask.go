package playground

import (
	"context"

	"hooklab/sessions"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// Ask puts a call to the hooks of each event that would come before it, and then to the permission rules, until one
// refuses. The call does not run. The trace has one frame.
// If prepare is not nil, it first readies the copy.
func (p Project) Ask(ctx context.Context, action hooks.Action, prepare func(workspace.Site) error, c Conditions) (*sessions.Trace, error) {
	return p.use(ctx, sessions.Script{}, c, func(request sessions.Request) (*sessions.Trace, error) {
		if prepare != nil {
			if err := prepare(request.Site); err != nil {
				return nil, err
			}
		}
		shot := sessions.Shot{Event: string(hooks.BeforeTool), Action: action.Rewrite(p.Portable), Rules: true}
		return sessions.Fire(ctx, request, shot)
	})
}
