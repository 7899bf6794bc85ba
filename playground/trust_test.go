package playground_test

import (
	"fmt"
	"testing"

	"hooklab/labs"
	"hooklab/playground"
	"hooklab/sessions"
	"hooklab/sessions/agents/claude"
	"hooklab/sessions/agents/codex"
	"hooklab/sessions/hooks"
	st "hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

// stopsInEachCopy requires a project's Stop hook to fire, under its own name and under another.
func stopsInEachCopy(t *testing.T, project playground.Project) {
	t.Helper()
	for _, folder := range []string{"", playground.SpacedFolder} {
		trace, err := project.Fire(t.Context(), sessions.Shot{Event: "Stop"}, "", playground.Conditions{Setting: labs.Setting{Folder: folder}})
		st.Must(t, err)
		if run := st.Event(t, trace.Steps[0], "Stop").Runs[0]; !run.Fired {
			t.Errorf("in the folder %q the hook did not fire: %s", folder, run.Why)
		}
	}
}

// approveSpeltOut wires in a Codex hook whose command holds the project's path, and approves it.
func approveSpeltOut(t *testing.T, site workspace.Site) {
	t.Helper()
	st.Write(t, workspace.Root{Dir: site.Project}, st.Files{".codex/hooks.json": onStop("test -d " + site.Project)})
	path, content, err := codex.Agent{}.Approve(site)
	st.Must(t, err)
	st.Must(t, workspace.WriteFile(path, []byte(content), 0o600))
}

func TestApprovalsCarryIntoEachCopyOfTheUsersProject(t *testing.T) {
	bothWays(t, func(t *testing.T, _ string) {
		t.Helper()
		_, top := inHome(t, st.Files{"api/README.md": ""})
		for _, project := range []string{top, top + "/api"} {
			approveSpeltOut(t, workspace.InPlace(project))
			stopsInEachCopy(t, playground.OfFolder(project, codex.Agent{}))
		}
	})
}

func TestApprovalsCarryIntoEachCopyOfAWorkspace(t *testing.T) {
	t.Parallel()
	w := labs.Workspace{Root: st.Project(t, st.Files{"README.md": ""})}
	approveSpeltOut(t, w.Sealed())
	stopsInEachCopy(t, playground.OfWorkspace("shop", w, codex.Agent{}))
}

func TestWhatClaudeCodeRecordsOfAProjectCarriesIntoEachCopy(t *testing.T) {
	bothWays(t, func(t *testing.T, _ string) {
		t.Helper()
		home, project := inHome(t, st.Files{"README.md": ""})
		const state = `{"projects": {%q: {"hasTrustDialogAccepted": true, "mcpServers": {"till": {"command": "true"}}}}}`
		st.Write(t, workspace.Root{Dir: home}, st.Files{".claude.json": fmt.Sprintf(state, project)})
		moved, err := playground.OfFolder(project, nil).NewCopy(t.Context(), labs.Setting{Folder: playground.SpacedFolder})
		st.Must(t, err)
		defer moved.Close()
		st.Equal(t, "trusted", claude.Trusted(moved.Site, sessions.Script{}.Options), true)
		st.Equal(t, "servers", len(claude.Agent{}.Load(moved.Site, moved.Site.Project, hooks.Options{}).Servers), 1)
	})
}
