package doctor_test

import (
	"path/filepath"
	"slices"
	"testing"

	"hooklab/playground/doctor"
	"hooklab/playground/inventory"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
	"hooklab/sessions/proc"
	"hooklab/sessions/sessiontest"
	"hooklab/sessions/workspace"
)

// project is a sealed site with these files. It is no repository, since the doctor needs none.
func project(t *testing.T, files sessiontest.Files) workspace.Site {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	sessiontest.Must(t, err)
	root := workspace.Root{Dir: dir, Name: "project"}
	sessiontest.Write(t, root, files)
	return workspace.Site{
		Project: root.Project(), Home: root.Home(), System: root.System(),
		Env: proc.Env{}.With("HOME", root.Home(), "TMPDIR", dir, "PATH", proc.Inherited().Get("PATH")),
	}
}

// diagnose reads a site's hooks and runs them. The site is a scratch one, so it serves as its own view.
func diagnose(t *testing.T, site workspace.Site, a hooks.Agent) []doctor.Finding {
	t.Helper()
	sessiontest.Need(t, "bash", "jq", "python3", "node")
	all := inventory.Take(t.Context(), site, a)
	read := all.Examine(t.Context())
	var ran []doctor.Finding
	for _, subject := range all.Subjects() {
		found, _, err := doctor.Run(t.Context(), subject, site)
		sessiontest.Must(t, err)
		ran = append(ran, found...)
	}
	return doctor.Confirm(read, ran)
}

func agent(t *testing.T, id string) hooks.Agent {
	t.Helper()
	found, err := agents.Find(id)
	sessiontest.Must(t, err)
	return found
}

func failures(findings []doctor.Finding) []doctor.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f doctor.Finding) bool { return f.Severity == doctor.Note })
}

func rulesOf(findings []doctor.Finding) (rules []string) {
	for _, f := range findings {
		rules = append(rules, f.Rule)
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

func describe(findings []doctor.Finding) (text string) {
	for _, f := range findings {
		text += "\n\t" + f.File + " " + string(f.Severity) + " " + f.Rule + ": " + f.Message + " → " + f.Fix
	}
	return text
}

func mend(t *testing.T, site workspace.Site, findings []doctor.Finding) doctor.Repair {
	t.Helper()
	repair, err := doctor.Plan(site, findings)
	sessiontest.Must(t, err)
	sessiontest.Must(t, repair.Apply())
	return repair
}
