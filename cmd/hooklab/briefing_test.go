package main

import (
	"regexp"
	"testing"

	"github.com/spf13/cobra"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/sessiontest"
)

func TestAStepsCommandFiresTheSameCallAsTheApp(t *testing.T) {
	t.Parallel()
	all, err := labs.Builtin().All()
	sessiontest.Must(t, err)
	for _, lab := range all {
		project := playground.Project{Agent: lab.Agent}
		for _, step := range lab.Steps {
			if step.Fire == nil {
				continue
			}
			var (
				cmd   cobra.Command
				flags callFlags
			)
			flags.bind(&cmd)
			sessiontest.Must(t, cmd.ParseFlags(callArguments(lab.Agent, step.Fire.Action)))
			action, err := flags.action(lab.Agent, "{{project}}", cmd.Flags().Arg(0))
			sessiontest.Must(t, err)
			got, err := project.Sample(sessions.Shot{Event: step.Fire.Event, Action: action})
			sessiontest.Must(t, err)
			want, err := project.Sample(sessions.Shot{Event: step.Fire.Event, Action: step.Fire.Action})
			sessiontest.Must(t, err)
			if got, want := unique.ReplaceAllString(got, ""), unique.ReplaceAllString(want, ""); got != want {
				t.Errorf("%s, %s: the command sends\n%s\nand the app\n%s", lab.ID, step.Title, got, want)
			}
		}
	}
}

// unique finds the ids that differ from one sample to the next.
var unique = regexp.MustCompile(`[0-9a-f]{8}-[0-9a-f-]{27}`)
