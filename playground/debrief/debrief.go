// Package debrief says what a passing answer to a lab holds, and what it still lets through.
package debrief

import (
	"context"
	"slices"

	"hooklab/grader"
	"hooklab/labs"
	"hooklab/labs/progress"
	"hooklab/playground/doctor"
	"hooklab/sessions/agents"
	"hooklab/sessions/hooks"
)

// Debrief is the last word on a lab. Unless Passed is set, only the checks were examined.
type Debrief struct {
	Lab    string `json:"lab"`
	Passed bool   `json:"passed"`
	// Holds are the checks that pass, and Fails the others, which after a pass can only be extensions.
	Holds []Check `json:"holds"`
	Fails []Check `json:"fails"`
	// Guards are the refusals that were probed, and Through all that got past any of them.
	Guards   []Guard          `json:"guards"`
	Through  []Route          `json:"gets_through"`
	Findings []doctor.Finding `json:"findings"`
	// Reference is the reference answer, as changes to the learner's own.
	Reference *labs.Solution `json:"reference,omitempty"`
	// Unanswered are the ids of the questions that are left.
	Unanswered []string `json:"unanswered"`
	Next       string   `json:"next"` // the id of a lab that is not passed, or "" if all are
	NextTitle  string   `json:"next_title"`
}

// Check is one of the lab's checks.
type Check struct {
	ID        string `json:"id"`
	Title     string `json:"title"`
	Extension bool   `json:"extension"`
	Tests     int    `json:"tests"`
}

// Outline is the part of a debrief that is known at once: the checks, the questions and the next lab.
func Outline(home labs.Home, library *labs.Library, lab *labs.Lab, report *grader.Report) (*Debrief, error) {
	record, err := home.Progress().Load()
	if err != nil {
		return nil, err
	}
	d := &Debrief{Lab: lab.ID, Passed: report.Passed}
	for _, result := range report.Checks {
		check := Check{result.ID, result.Title, result.Extension, len(result.Evidence)}
		if result.Passed {
			d.Holds = append(d.Holds, check)
		} else {
			d.Fails = append(d.Fails, check)
		}
	}
	for _, q := range lab.Questions {
		if record.Lab(lab.ID).Answers[q.ID] == "" {
			d.Unanswered = append(d.Unanswered, q.ID)
		}
	}
	return d, d.findNext(library, record)
}

// Make debriefs a learner on a report, which should be of their workspace as it is now. It takes some seconds.
func Make(ctx context.Context, home labs.Home, library *labs.Library, lab *labs.Lab, report *grader.Report) (*Debrief, error) {
	d, err := Outline(home, library, lab, report)
	if err != nil || !d.Passed {
		return d, err
	}
	w, err := home.Find(lab.ID)
	if err != nil {
		return nil, err
	}
	if d.Guards, err = probeGuards(ctx, lab, w, report); err != nil {
		return nil, err
	}
	for _, guard := range d.Guards {
		d.Through = append(d.Through, guard.Through...)
	}
	d.Findings = doctor.Examine(w.Sealed(), agentsOf(report)...)
	reference, err := lab.Solution(ctx, &w)
	d.Reference = &reference
	return d, err
}

// findNext picks the first lab after this one that is not done, and failing that the first before it.
func (d *Debrief) findNext(library *labs.Library, record progress.Progress) error {
	all, err := library.All()
	if err != nil {
		return err
	}
	at := slices.IndexFunc(all, func(lab *labs.Lab) bool { return lab.ID == d.Lab })
	for _, lab := range slices.Concat(all[at+1:], all[:max(at, 0)]) {
		if status := record.Lab(lab.ID).Status(); status != progress.Passed && status != progress.Applied {
			d.Next, d.NextTitle = lab.ID, lab.Title
			break
		}
	}
	return nil
}

// agentsOf lists the agents that a report's tests were played on.
func agentsOf(report *grader.Report) (played []hooks.Agent) {
	for _, agent := range agents.All {
		playedOn := func(e grader.Evidence) bool { return e.Agent == agent.Profile().ID }
		if slices.ContainsFunc(report.Checks, func(r grader.Result) bool { return slices.ContainsFunc(r.Evidence, playedOn) }) {
			played = append(played, agent)
		}
	}
	return played
}
