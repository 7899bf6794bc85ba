package findings

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"hooklab/labs/store"
	"hooklab/sessions/hooks"
	"hooklab/sessions/workspace"
)

// SARIFFile is what --sarif may replace.
var SARIFFile = store.Export{
	Name: "a SARIF report", Endings: []string{".sarif"},
	Opening: "{\n  \"$schema\": \"" + sarif.NewReport().Schema,
}

// plainText keeps a viewer from taking a hook's words for a placeholder or a link.
var plainText = strings.NewReplacer("{", "{{", "}", "}}", "](", "] (")

// WriteSARIF writes the findings that are left as SARIF 2.1.0, with a notice for each file that was not examined.
func (r *Report) WriteSARIF(path, version string, notExamined []hooks.Unexamined) error {
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(sarif.NewToolComponent().WithName("hooklab").WithVersion(version)))
	run.Results = []*sarif.Result{} // none at all would mean that nothing was examined
	top, seen := workspace.Top(r.project), map[string]int{}
	for _, f := range r.Left {
		run.AddRule(f.Rule).WithDescription(strings.ReplaceAll(f.Rule, "-", " "))
		key := r.fingerprint(f)
		seen[key]++
		run.CreateResultForRule(f.Rule).WithLevel(string(f.Severity)).
			WithMessage(sarif.NewTextMessage(plainText.Replace(strings.TrimSpace(f.Message + " " + f.Fix)))).
			WithPartialFingerprints(map[string]string{"hooklab/v1": fmt.Sprintf("%s:%d", key, seen[key])}).
			AddLocation(r.location(top, f.File, f.Line))
	}
	invocation := sarif.NewInvocation().WithExecutionSuccessful(true)
	for _, file := range notExamined {
		notice := sarif.NewNotification().WithMessage(sarif.NewTextMessage(plainText.Replace("Not examined. " + file.Reason)))
		invocation.AddToolExecutionNotification(notice.AddLocation(r.location(top, file.File, 0)))
	}
	return SARIFFile.Write(path, sarif.NewReport().AddRun(run.AddInvocation(invocation)).PrettyWrite)
}

// location names a file from the top of its repository, as code scanning expects.
func (r *Report) location(top, file string, line int) *sarif.Location {
	uri := url.URL{Scheme: "file", Path: workspace.Abs(r.project, file)}
	if rel, inside := workspace.Within(top, uri.Path); inside {
		uri = url.URL{Path: rel}
	}
	return sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().
		WithArtifactLocation(sarif.NewSimpleArtifactLocation(uri.String())).
		WithRegion(sarif.NewRegion().WithStartLine(max(line, 1))))
}
