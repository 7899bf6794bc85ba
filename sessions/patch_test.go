package sessions_test

import (
	"fmt"
	"testing"

	"hooklab/sessions/agents"
	st "hooklab/sessions/sessiontest"
)

func TestAPatchAndADeletionPlayOnEveryAgent(t *testing.T) {
	t.Parallel()
	for _, agent := range agents.All {
		files := st.Play(t, agent, st.Files{"a": "one\ntwo\n", "b": "", "c": ""}, `steps:
  - read: a
  - patch: |
      *** Begin Patch
      *** Update File: a
      *** Move to: in/a
      @@
       one
      -two
      +2
      *** Add File: new
      +three
      *** Delete File: b
      *** End Patch
  - delete: c`).Files
		if files["in/a"] == nil || files["new"] == nil {
			t.Fatalf("%s changed only %v", agent.Profile().ID, files)
		}
		got := fmt.Sprintf("%d %q %q %v %v %v", len(files), *files["in/a"], *files["new"], files["a"], files["b"], files["c"])
		st.Equal(t, agent.Profile().ID, got, `5 "one\n2\n" "three\n" <nil> <nil> <nil>`)
	}
}
