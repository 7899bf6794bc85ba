package handlers_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"hooklab/sessions/agents/claude"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
)

func TestOnlyAnAddressThatIsPlainlyLoopbackIsContacted(t *testing.T) {
	t.Parallel()
	// Each of these would lead to the test's own server.
	for host, sent := range map[string]bool{
		"127.0.0.1": true, "localhost": true, "LOCALHOST": true, "0.0.0.0": false, "127.1": false, "localhost@0.0.0.0": false,
	} {
		guard := st.NewGuard(t)
		f := st.Play(t, claude.Agent{}, st.Requests(guard.At(host)), "steps: [{shell: ls}]").Steps[0]
		st.Equal(t, "requests to "+host, guard.Calls.Load() == 1, sent)
		st.Equal(t, "denied by "+host, f.Denied, sent)
		st.Equal(t, host+" is shown as not run", f.Events[0].Runs[0].Effect == hooks.NotRun, !sent)
	}
}

func TestAnAnsweredRequestIsNotSent(t *testing.T) {
	t.Parallel()
	guard := st.NewGuard(t)
	f := st.Play(t, claude.Agent{}, st.Requests(guard.At("127.0.0.1")), "answers: [{output: {}}]\nsteps: [{shell: ls}]").Steps[0]
	st.Equal(t, "the effect", f.Events[0].Runs[0].Effect, hooks.Passed)
	st.Equal(t, "requests", guard.Calls.Load(), 0)
}

func TestARedirectIsNotFollowed(t *testing.T) {
	t.Parallel()
	guard := st.NewGuard(t)
	first := httptest.NewServer(http.RedirectHandler(guard.At("127.0.0.1"), http.StatusTemporaryRedirect))
	defer first.Close()
	run := st.Play(t, claude.Agent{}, st.Requests(first.URL), "steps: [{shell: ls}]").Steps[0].Events[0].Runs[0]
	st.Equal(t, "the run", fmt.Sprint(run.Status, " ", run.Effect), "307 failed")
	st.Equal(t, "requests", guard.Calls.Load(), 0)
}

func TestAServerThatHasGoneFailsOpen(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(nil)
	server.Close()
	f := st.Play(t, claude.Agent{}, st.Requests(server.URL), "steps: [{shell: ls}]").Steps[0]
	if run := f.Events[0].Runs[0]; f.Denied || run.Effect != hooks.Failed || !strings.Contains(run.Stderr, "ECONNREFUSED") {
		t.Errorf("denied %v, by %+v", f.Denied, run)
	}
}
